// Gives a section its own numbers for the vertices that it uses of a shared pool. Plain C++, without the engine.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>

namespace Kerf
{
class FRenumberer
{
public:
	explicit FRenumberer(uint32_t InPoolSize)
		: PoolSize(InPoolSize), Marks(new uint8_t[PoolSize + Block]()), Numbers(new uint32_t[PoolSize + Block]),
		  Order(new uint32_t[PoolSize + Block])
	{
	}

	/** Writes the new indices and gives the count of vertices, which keep their order. */
	uint32_t Run(const uint32_t* Indices, uint32_t IndexCount, uint32_t* NewIndices)
	{
		uint8_t* const Mark = Marks.get();
		uint32_t* const Number = Numbers.get();
		uint32_t* const Source = Order.get();
		for (uint32_t At = 0; At < IndexCount; ++At)
		{
			Mark[Indices[At]] = 1;
		}
		uint32_t Count = 0;
		for (uint32_t First = 0, End = IndexCount > 0 ? PoolSize : 0; First < End; First += Block)
		{
			uint64_t Found;
			std::memcpy(&Found, Mark + First, Block);
			for (uint32_t Vertex = First; Found != 0 && Vertex < First + Block; ++Vertex)
			{
				Number[Vertex] = Count;
				Source[Count] = Vertex;
				Count += Mark[Vertex];
			}
			std::memset(Mark + First, 0, Block);
		}
		for (uint32_t At = 0; At < IndexCount; ++At)
		{
			NewIndices[At] = Number[Indices[At]];
		}
		return Count;
	}

	/** The pool's number for each vertex of the latest run. */
	const uint32_t* Used() const { return Order.get(); }

private:
	/** Marks are scanned a word at a time, so that a small section costs little in a large pool. */
	static constexpr uint32_t Block = sizeof(uint64_t);

	uint32_t PoolSize;
	std::unique_ptr<uint8_t[]> Marks;
	std::unique_ptr<uint32_t[]> Numbers, Order;
};
}
