// Stands in for the engine's header of this name, as every file in this folder does. They hold only what the plugin
// uses. What is in the namespace StandIn or starts with StandIn is for tests, and not in the engine.
#pragma once

#include "StandIn/Containers.h"
#include "StandIn/Delegates.h"
#include "StandIn/Math.h"
#include "StandIn/Text.h"

class UObject;
