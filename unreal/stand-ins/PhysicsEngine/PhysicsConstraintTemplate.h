#pragma once

#include "PhysicsEngine/ConstraintInstance.h"
#include "UObject/Object.h"

class UPhysicsConstraintTemplate : public UObject
{
public:
	FConstraintInstance DefaultInstance;
};
