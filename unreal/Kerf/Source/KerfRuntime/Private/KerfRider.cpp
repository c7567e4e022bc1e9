#include "KerfRider.h"

namespace Kerf
{
FRider::FRider(USceneComponent& InComponent, int32 InBone)
	: Bone(InBone), Component(&InComponent), Carrier(InComponent.GetAttachParent()), Parent(Carrier),
	  Socket(InComponent.GetAttachSocketName()),
	  Relative(InComponent.GetComponentTransform().GetRelativeTransform(Parent.Get()->GetSocketTransform(Socket)))
{
}

USceneComponent* FRider::Get() const
{
	USceneComponent* const Own = Component.Get();
	return Own && Own->GetAttachParent() == Carrier.Get() ? Own : nullptr;
}

void FRider::Mount(USceneComponent& Piece, USceneComponent& Body)
{
	if (USceneComponent* const Own = Get())
	{
		Reveal();
		Own->AttachToComponent(&Body, FAttachmentTransformRules::KeepWorldTransform);
		Limb = &Piece;
		Carrier = &Body;
	}
}

void FRider::Return()
{
	USceneComponent* const Own = Get();
	Reveal();
	Limb.Reset();
	if (Own && Parent.IsValid())
	{
		Own->AttachToComponent(Parent.Get(), FAttachmentTransformRules::KeepWorldTransform, Socket);
		Own->SetRelativeTransform(Relative);
		Carrier = Parent;
	}
}

void FRider::Vanish()
{
	USceneComponent* const Own = Get();
	if (!Own || Hidden.Num() > 0)
	{
		return;
	}
	Return();
	TArray<USceneComponent*> All;
	Own->GetChildrenComponents(true, All);
	All.Add(Own);
	for (USceneComponent* const Part : All)
	{
		FHidden& Was = Hidden.AddDefaulted_GetRef();
		Was.Component = Part;
		Was.bWasVisible = Part->GetVisibleFlag();
		Part->SetVisibility(false);
		if (UPrimitiveComponent* const Body = Cast<UPrimitiveComponent>(Part))
		{
			Was.Profile = Body->GetCollisionProfileName();
			Was.Collision = Body->GetCollisionEnabled();
			Body->SetCollisionEnabled(ECollisionEnabled::NoCollision);
		}
	}
}

void FRider::Reveal()
{
	for (const FHidden& Was : Hidden)
	{
		if (Was.Component.IsValid())
		{
			Was.Component.Get()->SetVisibility(Was.bWasVisible);
		}
		if (UPrimitiveComponent* const Body = Cast<UPrimitiveComponent>(Was.Component.Get()))
		{
			Body->SetCollisionProfileName(Was.Profile);
			Body->SetCollisionEnabled(Was.Collision);
		}
	}
	Hidden.Reset();
}
}
