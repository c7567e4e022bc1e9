// Draws what the console variable Kerf.DebugLines asks for.
#pragma once

class UWorld;

namespace Kerf
{
/** For one frame. It does nothing in a build without debug drawing, as Shipping is. */
void DrawDebugLinesOf(const UWorld& World);
}
