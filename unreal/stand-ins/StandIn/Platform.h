// Scalars, macros and memory.
#pragma once

#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <utility>

using uint8 = unsigned char;
using uint16 = unsigned short;
using int32 = int;
using uint32 = unsigned int;
// As in the engine, these are not the same types as int64_t and uint64_t on Linux.
using int64 = long long;
using uint64 = unsigned long long;
using TCHAR = wchar_t;

#define TEXT(Literal) L##Literal
#define FORCEINLINE inline __attribute__((always_inline))
#define KERFRUNTIME_API
#define THIRD_PARTY_INCLUDES_START
#define THIRD_PARTY_INCLUDES_END
#define UE_ARRAY_COUNT(Array) (sizeof(Array) / sizeof((Array)[0]))
#define MAX_flt FLT_MAX
#define MAX_int32 INT32_MAX
#define PLATFORM_CPU_ARM_FAMILY 1
#ifndef UE_BUILD_SHIPPING
#define UE_BUILD_SHIPPING 0
#endif
#define WITH_EDITORONLY_DATA WITH_EDITOR
#define WITH_DEV_AUTOMATION_TESTS WITH_EDITOR

#ifdef NDEBUG
#define check(Condition) static_cast<void>(sizeof(Condition))
#else
#define check(Condition) \
	((Condition) ? void() : (std::fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #Condition), std::abort()))
#endif

enum
{
	INDEX_NONE = -1
};

template <typename T>
std::remove_reference_t<T>&& MoveTemp(T&& Value)
{
	static_assert(std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>);
	return static_cast<std::remove_reference_t<T>&&>(Value);
}

template <typename T>
void Swap(T& First, T& Second)
{
	std::swap(First, Second);
}

template <typename Signature>
using TFunction = std::function<Signature>;

template <typename Signature>
using TFunctionRef = std::function<Signature>;

struct FMemory
{
	static void* Malloc(size_t Size, uint32 Alignment);
	static void Free(void* Block);
	static void Memcpy(void* To, const void* From, size_t Size) { std::memcpy(To, From, Size); }
	static int32 Memcmp(const void* First, const void* Second, size_t Size) { return std::memcmp(First, Second, Size); }
};
