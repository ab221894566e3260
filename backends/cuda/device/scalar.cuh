// Temper's scalar types and operations, where C++ has none or means something else.
#pragma once

#include "ptx.cuh"

struct Half {
  unsigned short bits;
};

struct Bfloat {
  unsigned short bits;
};

template <typename A, typename B>
constexpr bool kSame = false;
template <typename A>
constexpr bool kSame<A, A> = true;

template <typename To, typename From>
DEVICE To bitCast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

DEVICE float infinity() { return bitCast<float>(0x7f800000); }
DEVICE float notANumber() { return bitCast<float>(0x7fc00000); }

template <typename To, typename From>
DEVICE To convert(const From& x) {
  if constexpr (kSame<To, From>) {
    return x;
  } else if constexpr (kSame<From, Half>) {
    return convert<To>(halfValue(x.bits));
  } else if constexpr (kSame<From, Bfloat>) {
    return convert<To>(bitCast<float>(static_cast<unsigned>(x.bits) << 16));
  } else if constexpr (kSame<To, Half>) {
    return {halfBits(static_cast<float>(x))};
  } else if constexpr (kSame<To, Bfloat>) {
    return {bfloatBits(static_cast<float>(x))};
  } else if constexpr (kSame<From, float> && sizeof(To) < 4 && !kSame<To, bool>) {
    return static_cast<To>(static_cast<int>(x));
  } else {
    return static_cast<To>(x);
  }
}

// These pass a NaN on.

template <typename T>
DEVICE T minimum(T a, T b) {
  return a < b || a != a ? a : b;
}

template <typename T>
DEVICE T maximum(T a, T b) {
  return a > b || a != a ? a : b;
}

// Integers wrap, and a divisor of 0 gives 0.

using Wrapping = unsigned long long;

template <typename T>
DEVICE T add(T a, T b) {
  return static_cast<T>(static_cast<Wrapping>(a) + static_cast<Wrapping>(b));
}

template <typename T>
DEVICE T subtract(T a, T b) {
  return static_cast<T>(static_cast<Wrapping>(a) - static_cast<Wrapping>(b));
}

template <typename T>
DEVICE T multiply(T a, T b) {
  return static_cast<T>(static_cast<Wrapping>(a) * static_cast<Wrapping>(b));
}

template <typename T>
DEVICE T negate(T a) {
  return subtract(T{}, a);
}

template <typename T>
DEVICE T magnitude(T a) {
  return a > 0 ? a : negate(a);
}

template <typename T>
DEVICE T divide(T a, T b) {
  return b == 0 || static_cast<long long>(b) == -1 ? multiply(a, b) : a / b;
}

template <typename T>
DEVICE T leftOver(T a, T b) {
  return b == 0 || static_cast<long long>(b) == -1 ? 0 : a % b;
}

DEVICE float multiplyAdd(float a, float b, float sum) { return fmaf(a, b, sum); }
DEVICE int multiplyAdd(int a, int b, int sum) { return add(multiply(a, b), sum); }
DEVICE float add(float a, float b) { return a + b; }

/// A negative index counts from the end.
DEVICE Index clampIndex(long long index, Index limit) {
  return static_cast<Index>(minimum(maximum(index < 0 ? index + limit : index, 0LL), limit - 1LL));
}

/// Work beyond an extent repeats its last place, so that it loads without a branch. It must not be stored.
DEVICE Index atMost(Index place, Index last) { return place < last ? place : last; }

template <Index Total, Index Part>
constexpr Index kParts = (Total + Part - 1) / Part;

DEVICE Index partsOf(Index total, Index part) { return (total + part - 1) / part; }

/// A run-time extent or shift, held to the bounds for which the tensors are laid out.
DEVICE Index bounded(long long value, Index lowest, Index highest) {
  return static_cast<Index>(minimum<long long>(maximum<long long>(value, lowest), highest));
}
