// Shows the library's zones in Unreal Insights. A build without the CPU trace, as Shipping is, sets no hooks.
#pragma once

namespace Kerf
{
void StartTracingZones();
void StopTracingZones();
}
