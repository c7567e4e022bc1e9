#pragma once

#include "UObject/Object.h"

class AActor : public UObject
{
public:
	bool HasAuthority() const { return bStandInHasAuthority; }
	bool bStandInHasAuthority = true;
};
