#include "KerfClothState.h"

namespace Kerf
{
uint8 ChannelOf(const FColor& Color, EKerfColorChannel Channel)
{
	const uint8 Channels[] = {0, Color.R, Color.G, Color.B, Color.A};
	return Channel <= EKerfColorChannel::Alpha ? Channels[static_cast<int32>(Channel)] : Channels[0];
}

KerfClothInfo FClothState::Info() const
{
	KerfClothInfo Result = Sized<KerfClothInfo>();
	Ok(Api().cloth_get_info(Cloth, &Result));
	return Result;
}

bool FClothState::ReadNumbers(KerfClothData Data, uint32 Count, TArray<uint32>& Numbers) const
{
	const KerfBuffer Buffer = BufferOf(Numbers, Count, KERF_FORMAT_U32);
	return Ok(Api().cloth_read_data(Cloth, Data, &Buffer));
}

bool FClothState::ReadParticles(const FTransform& ToWorld, TArray<FVector>& Locations) const
{
	const KerfBuffer Buffer = BufferOf(Locations, Info().particle_count);
	if (!Ok(Api().cloth_read_data(Cloth, KERF_CLOTH_DATA_POSITIONS, &Buffer)))
	{
		Locations.Reset();
		return false;
	}
	TransformPoints(Locations, WithoutScale(ToWorld));
	return true;
}

bool FClothState::PinToSocket(const FTransform& ToWorld, USceneComponent* Component, FName Socket, float Radius)
{
	if (!IsValid(Component) || (Socket != NAME_None && !Component->DoesSocketExist(Socket)))
	{
		return Fail(FString::Printf(TEXT("there is no component with a socket named %s"), *Socket.ToString()));
	}
	TArray<FVector> Locations;
	TArray<uint32> Particles, VertexOrigins, Pinned;
	const uint32 VertexCount = Info().vertex_count;
	if (!ReadParticles(ToWorld, Locations) || !ReadNumbers(KERF_CLOTH_DATA_VERTEX_PARTICLES, VertexCount, Particles)
		|| !ReadNumbers(KERF_CLOTH_DATA_VERTEX_ORIGINS, VertexCount, VertexOrigins))
	{
		return false;
	}
	const FTransform SocketToWorld = Component->GetSocketTransform(Socket);
	const auto DistanceOf = [&](uint32 Particle)
	{ return (Locations[static_cast<int32>(Particle)] - SocketToWorld.GetTranslation()).Size(); };
	double Nearest = MAX_flt;
	for (const uint32 Particle : Particles)
	{
		Nearest = FMath::Min(Nearest, DistanceOf(Particle));
	}
	for (int32 Vertex = 0; Vertex < Particles.Num(); ++Vertex)
	{
		if (DistanceOf(Particles[Vertex]) <= FMath::Max<double>(Radius, Nearest))
		{
			const FVector Offset =
				SocketToWorld.InverseTransformPosition(Locations[static_cast<int32>(Particles[Vertex])]);
			Anchors.Add(VertexOrigins[Vertex], FClothAnchor{Component, Socket, Offset});
			Pinned.Add(Particles[Vertex]);
		}
	}
	return Ok(Api().cloth_set_pinned(Cloth, Pinned.GetData(), CountOf(Pinned), 1)) && FindFollowers();
}

bool FClothState::FindFollowers()
{
	Followers.Reset();
	const KerfClothInfo Counts = Info();
	FollowedTopology = Counts.topology_version;
	if (Anchors.Num() == 0)
	{
		return true;
	}
	TArray<uint32> Particles, VertexOrigins, Pinned;
	if (!ReadNumbers(KERF_CLOTH_DATA_VERTEX_PARTICLES, Counts.vertex_count, Particles)
		|| !ReadNumbers(KERF_CLOTH_DATA_VERTEX_ORIGINS, Counts.vertex_count, VertexOrigins)
		|| !ReadNumbers(KERF_CLOTH_DATA_PINNED, Counts.particle_count, Pinned))
	{
		return false;
	}
	for (int32 Vertex = 0; Vertex < Particles.Num(); ++Vertex)
	{
		if (Pinned[static_cast<int32>(Particles[Vertex])] && Anchors.Contains(VertexOrigins[Vertex]))
		{
			Followers.Add(Particles[Vertex], VertexOrigins[Vertex]);
		}
	}
	return true;
}

bool FClothState::IsHeld() const
{
	TArray<uint32> Pinned;
	return Character.IsValid()
		|| (ReadNumbers(KERF_CLOTH_DATA_PINNED, Info().particle_count, Pinned) && Pinned.Contains(1u));
}

bool FClothState::AddColliders(UPrimitiveComponent& Component)
{
	const TSharedPtr<FClothColliders> Set = MakeShared<FClothColliders>();
	if (!Set->Create(Component))
	{
		return false;
	}
	const TArray<TSharedPtr<FClothColliders>> Before = Colliders;
	Colliders.RemoveAll([&](const TSharedPtr<FClothColliders>& Old) { return Old->IsOf(&Component); });
	Colliders.Add(Set);
	if (!SendColliders())
	{
		Colliders = Before;
		return false;
	}
	return true;
}

bool FClothState::RemoveColliders(const UPrimitiveComponent* Component)
{
	Colliders.RemoveAll([Component](const TSharedPtr<FClothColliders>& Set) { return Set->IsOf(Component); });
	return SendColliders();
}

bool FClothState::SendColliders()
{
	TArray<KerfCollider> All;
	for (const TSharedPtr<FClothColliders>& Set : Colliders)
	{
		Set->AppendTo(All);
	}
	return Ok(Api().cloth_set_colliders(Cloth, All.GetData(), CountOf(All)));
}

bool FClothState::SendPose(const FTransform& ToWorld)
{
	const USkeletalMeshComponent* const Body = Character.Get();
	if (!Body)
	{
		return true;
	}
	FPose Pose;
	Rig->ReadPose(*Body, Pose);
	TArray<FMatrix44f>& Joints = Pose.Joints;
	const FMatrix Unscale =
		FTransform(FQuat::Identity, FVector::ZeroVector, FVector::OneVector / Scale).ToMatrixWithScale();
	const FMatrix BodyToCloth =
		Body->GetComponentTransform().GetRelativeTransform(WithoutScale(ToWorld)).ToMatrixWithScale();
	for (FMatrix44f& Joint : Joints)
	{
		Joint = FMatrix44f(Unscale * FMatrix(Joint) * BodyToCloth);
	}
	return Ok(Api().cloth_set_pose(Cloth, &Joints[0].M[0][0], CountOf(Joints), sizeof(FMatrix44f)));
}

bool FClothState::Follow(const FTransform& ToWorld)
{
	TArray<KerfClothMove> Moves;
	for (const auto& Follower : Followers)
	{
		const FClothAnchor& Anchor = Anchors[Follower.Value];
		if (const USceneComponent* const Component = Anchor.Component.Get())
		{
			KerfClothMove Move = {Follower.Key, {}};
			const FVector Location = Component->GetSocketTransform(Anchor.Socket).TransformPosition(Anchor.Offset);
			Store(ToWorld.InverseTransformPositionNoScale(Location), Move.position);
			Moves.Add(Move);
		}
	}
	bool bHaveChanged =
		Colliders.RemoveAll([](const TSharedPtr<FClothColliders>& Set) { return !Set->Follow(false); }) > 0;
	for (const TSharedPtr<FClothColliders>& Set : Colliders)
	{
		bHaveChanged = Set->Refresh() || bHaveChanged;
	}
	if (bHaveChanged)
	{
		SendColliders();
	}
	const KerfTransform Transform = ToKerf(WithoutScale(ToWorld));
	return Ok(Api().cloth_set_transform(Cloth, &Transform)) && SendPose(ToWorld)
		&& (Moves.Num() == 0 || Ok(Api().cloth_move(Cloth, Moves.GetData(), CountOf(Moves), 0)));
}

bool FClothState::Read()
{
	return (Garment.IsSet() ? Drawing.Read(KerfClothDetail(Garment), Scale) : Drawing.Read(KerfCloth(Cloth), Scale))
		&& (!Detail.IsSet() || DetailDrawing.Read(KerfClothDetail(Detail), Scale));
}

void FClothState::ShowRead(UProceduralMeshComponent& Component)
{
	Drawing.Show(Component);
	if (UProceduralMeshComponent* const Finer = DetailComponent.Get())
	{
		DetailDrawing.Show(*Finer);
	}
}

bool FClothState::Show(UProceduralMeshComponent& Component)
{
	if (!Read())
	{
		return false;
	}
	ShowRead(Component);
	return FindFollowers();
}

void FClothState::StartStep(float Seconds, bool bIsSeen)
{
	Task.Start(TEXT("Kerf cloth"),
		[this, Seconds, bIsSeen]
		{
			const FCall Call(TEXT("Stepping cloth"));
			const KerfCloth Stepped = Cloth;
			const bool bHasStepped = Ok(Api().cloth_step(&Stepped, 1, Seconds)), bIsAsleep = Info().is_asleep != 0;
			bHasMoved = bHasStepped && bIsSeen && !(bWasAsleep && bIsAsleep) && Read();
			bWasAsleep = bIsAsleep;
		});
}

void FClothState::Land(UProceduralMeshComponent& Component)
{
	if (Task.Finish() && bHasMoved)
	{
		ShowRead(Component);
		// A tear makes new particles.
		if (Info().topology_version != FollowedTopology)
		{
			FindFollowers();
		}
	}
}
}
