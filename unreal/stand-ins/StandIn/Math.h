// Vectors, rotations, transforms and boxes, in doubles.
#pragma once

#include "StandIn/Platform.h"

struct FMath
{
	template <typename T>
	static T Min(T First, T Second)
	{
		return First < Second ? First : Second;
	}
	template <typename T>
	static T Max(T First, T Second)
	{
		return First > Second ? First : Second;
	}
	template <typename T>
	static T Clamp(T Value, T Low, T High)
	{
		return Min(Max(Value, Low), High);
	}
	template <typename T>
	static T Abs(T Value)
	{
		return Value < 0 ? -Value : Value;
	}
	static double RoundToDouble(double Value) { return std::round(Value); }
};

struct FVector2f
{
	float X, Y;
};

struct FVector3f
{
	float X, Y, Z;
};

struct FVector4f
{
	float X, Y, Z, W;
};

struct FIntPoint
{
	FIntPoint(int32 InX, int32 InY) : X(InX), Y(InY) {}
	bool operator==(const FIntPoint& Other) const { return X == Other.X && Y == Other.Y; }
	int32 X, Y;
};

struct FColor
{
	FColor() {}
	FColor(uint8 InR, uint8 InG, uint8 InB, uint8 InA) : B(InB), G(InG), R(InR), A(InA) {}
	bool operator==(const FColor& Other) const { return std::memcmp(this, &Other, 4) == 0; }
	alignas(4) uint8 B;
	uint8 G, R, A;
};

struct FVector2D
{
	FVector2D() {}
	FVector2D(double InX, double InY) : X(InX), Y(InY) {}
	double X, Y;
	static const FVector2D ZeroVector;
};

struct FVector
{
	FVector() {}
	explicit FVector(double All) : X(All), Y(All), Z(All) {}
	explicit FVector(const FVector3f& Other) : X(Other.X), Y(Other.Y), Z(Other.Z) {}
	FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ) {}

	FVector operator-() const { return {-X, -Y, -Z}; }
	FVector operator+(const FVector& V) const { return {X + V.X, Y + V.Y, Z + V.Z}; }
	FVector operator-(const FVector& V) const { return {X - V.X, Y - V.Y, Z - V.Z}; }
	FVector operator*(const FVector& V) const { return {X * V.X, Y * V.Y, Z * V.Z}; }
	FVector operator/(const FVector& V) const { return {X / V.X, Y / V.Y, Z / V.Z}; }
	FVector operator*(double By) const { return *this * FVector(By); }
	FVector operator/(double By) const { return *this * (1.0 / By); }
	bool operator==(const FVector& V) const { return X == V.X && Y == V.Y && Z == V.Z; }

	double Size() const { return std::sqrt(DotProduct(*this, *this)); }
	FVector GetSafeNormal() const { return Size() > 1e-4 ? *this / Size() : ZeroVector; }
	FVector GetAbs() const { return {std::fabs(X), std::fabs(Y), std::fabs(Z)}; }
	bool ContainsNaN() const { return !(std::isfinite(X) && std::isfinite(Y) && std::isfinite(Z)); }
	static double DotProduct(const FVector& A, const FVector& B) { return A.X * B.X + A.Y * B.Y + A.Z * B.Z; }

	static FVector CrossProduct(const FVector& A, const FVector& B)
	{
		return {A.Y * B.Z - A.Z * B.Y, A.Z * B.X - A.X * B.Z, A.X * B.Y - A.Y * B.X};
	}

	double X, Y, Z;
	static const FVector ZeroVector, OneVector;
};

/** In degrees. */
struct FRotator
{
	FRotator(double InPitch, double InYaw, double InRoll) : Pitch(InPitch), Yaw(InYaw), Roll(InRoll) {}
	double Pitch, Yaw, Roll;
	static const FRotator ZeroRotator;
};

struct FQuat
{
	explicit FQuat(const FRotator& Rotator);
	FQuat(double InX, double InY, double InZ, double InW) : X(InX), Y(InY), Z(InZ), W(InW) {}
	FQuat(const FVector& Axis, double Radians);
	/** The right one turns first. */
	FQuat operator*(const FQuat& First) const;
	bool ContainsNaN() const { return !std::isfinite(X + Y + Z + W); }
	bool IsNormalized() const { return std::fabs(1 - X * X - Y * Y - Z * Z - W * W) < 0.01; }
	FQuat Inverse() const { return {-X, -Y, -Z, W}; }
	FVector RotateVector(const FVector& Vector) const;

	double X, Y, Z, W;
	static const FQuat Identity;
};

/** For row vectors: the left factor applies first, and the translation is the last row. */
template <typename T>
struct TMatrix
{
	TMatrix() : M{} {}

	template <typename U>
	explicit TMatrix(const TMatrix<U>& Other)
	{
		for (int32 At = 0; At < 16; ++At)
		{
			M[At / 4][At % 4] = static_cast<T>(Other.M[At / 4][At % 4]);
		}
	}

	TMatrix operator*(const TMatrix& Then) const
	{
		TMatrix Product;
		for (int32 At = 0; At < 64; ++At)
		{
			Product.M[At / 16][At / 4 % 4] += M[At / 16][At % 4] * Then.M[At % 4][At / 4 % 4];
		}
		return Product;
	}

	/** Of an affine matrix. */
	TMatrix Inverse() const
	{
		const FVector Rows[] = {Row(0), Row(1), Row(2)};
		TMatrix Result;
		for (int32 Column = 0; Column < 3; ++Column)
		{
			const FVector Cross = FVector::CrossProduct(Rows[(Column + 1) % 3], Rows[(Column + 2) % 3]);
			const FVector Dual = Cross / FVector::DotProduct(Cross, Rows[Column]);
			const double Parts[] = {Dual.X, Dual.Y, Dual.Z, -FVector::DotProduct(Dual, Row(3))};
			for (int32 At = 0; At < 4; ++At)
			{
				Result.M[At][Column] = static_cast<T>(Parts[At]);
			}
		}
		Result.M[3][3] = 1;
		return Result;
	}

	FVector GetOrigin() const { return Row(3); }
	FVector TransformVector(const FVector& V) const { return Row(0) * V.X + Row(1) * V.Y + Row(2) * V.Z; }
	FVector TransformPosition(const FVector& P) const { return TransformVector(P) + Row(3); }

	T M[4][4];

private:
	FVector Row(int32 Index) const { return {M[Index][0], M[Index][1], M[Index][2]}; }
};

using FMatrix = TMatrix<double>;
using FMatrix44f = TMatrix<float>;

/** Scales, then turns, then moves. */
class FTransform
{
public:
	FTransform() : FTransform(FQuat(0, 0, 0, 1), FVector(0.0), FVector(1.0)) {}
	explicit FTransform(const FVector& InTranslation) : FTransform(FQuat(0, 0, 0, 1), InTranslation) {}
	/** It must not mirror. */
	explicit FTransform(const FMatrix& Matrix);
	FTransform(const FQuat& InRotation, const FVector& InTranslation, const FVector& InScale = FVector(1.0))
		: Rotation(InRotation), Translation(InTranslation), Scale(InScale)
	{
	}

	FQuat GetRotation() const { return Rotation; }
	FVector GetTranslation() const { return Translation; }
	FVector GetScale3D() const { return Scale; }
	bool ContainsNaN() const { return Rotation.ContainsNaN() || Translation.ContainsNaN() || Scale.ContainsNaN(); }
	void SetTranslation(const FVector& InTranslation) { Translation = InTranslation; }

	FVector TransformVectorNoScale(const FVector& V) const { return Rotation.RotateVector(V); }
	FVector TransformVector(const FVector& V) const { return TransformVectorNoScale(V * Scale); }
	FVector TransformPosition(const FVector& P) const { return TransformVector(P) + Translation; }
	FVector InverseTransformVectorNoScale(const FVector& V) const { return Rotation.Inverse().RotateVector(V); }
	FVector InverseTransformPositionNoScale(const FVector& P) const
	{
		return InverseTransformVectorNoScale(P - Translation);
	}
	FVector InverseTransformPosition(const FVector& P) const { return InverseTransformPositionNoScale(P) / Scale; }

	/** The left factor applies first. */
	FTransform operator*(const FTransform& Then) const;
	FTransform GetRelativeTransform(const FTransform& Other) const;
	FMatrix ToMatrixWithScale() const;

	static const FTransform Identity;

private:
	FQuat Rotation;
	FVector Translation, Scale;
};

enum EForceInit
{
	ForceInit
};

struct FBox
{
	FBox() : Min(0.0), Max(0.0), IsValid(0) {}
	FBox(const FVector& InMin, const FVector& InMax) : Min(InMin), Max(InMax), IsValid(1) {}
	explicit FBox(EForceInit) : FBox() {}
	FBox(const FVector* Points, int32 Count);
	bool Intersect(const FBox& Other) const;
	FBox& operator+=(const FBox& Other);
	FBox& operator+=(const FVector& Point) { return *this += FBox(Point, Point); }

	FVector Min, Max;
	uint8 IsValid;
};

struct FBoxSphereBounds
{
	FBox GetBox() const { return {Origin - BoxExtent, Origin + BoxExtent}; }

	FVector Origin = FVector(0.0), BoxExtent = FVector(0.0);
};
