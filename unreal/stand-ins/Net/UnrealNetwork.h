#pragma once

#include "UObject/Object.h"

class FLifetimeProperty
{
public:
	FName StandInName;
};

#define DOREPLIFETIME(Class, Member) OutLifetimeProps.Add(FLifetimeProperty{GET_MEMBER_NAME_CHECKED(Class, Member)})
