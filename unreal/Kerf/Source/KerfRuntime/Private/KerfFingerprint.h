// Tells whether a component still holds what was last seen in it: the engine keeps no count of edits.
// Plain C++, without the engine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace Kerf
{
/** A quick 64-bit hash. Each step can be undone, so a change to any one word always shows. */
class FFingerprint
{
public:
	void Add(const void* Data, size_t Size)
	{
		const unsigned char* Bytes = static_cast<const unsigned char*>(Data);
		uint64_t A = State, B = Size, C = 1, D = 2;
		for (; Size >= 64; Size -= 64, Bytes += 64)
		{
			A = Mix(A, Word(Bytes), Word(Bytes + 8));
			B = Mix(B, Word(Bytes + 16), Word(Bytes + 24));
			C = Mix(C, Word(Bytes + 32), Word(Bytes + 40));
			D = Mix(D, Word(Bytes + 48), Word(Bytes + 56));
		}
		for (; Size >= 8; Size -= 8, Bytes += 8)
		{
			C = Mix(C, Word(Bytes), 0);
		}
		for (; Size > 0; --Size)
		{
			D = Mix(D, *Bytes++, 0);
		}
		State = Mix(Mix(A, B, C), D, 0);
	}

	uint64_t Value() const { return State; }

private:
	static uint64_t Word(const unsigned char* Bytes)
	{
		uint64_t Result;
		std::memcpy(&Result, Bytes, sizeof Result);
		return Result;
	}

	static uint64_t Turn(uint64_t Bits, int By) { return Bits << By | Bits >> (64 - By); }

	// The turns keep the sign bits of different words apart, so that mirroring a mesh does not cancel out.
	static uint64_t Mix(uint64_t Lane, uint64_t First, uint64_t Second)
	{
		return (Turn(Lane, 23) + (First ^ Turn(Second, 17))) * 0x9E3779B97F4A7C15ull;
	}

	uint64_t State = 0;
};
}
