// This is arithmetic on whole registers. It uses the compiler's vector types, so one source serves AVX2 and AVX-512.
#pragma once
#include <cstdint>
#include <cstring>

// A register holds this many floats. Set-up defines it for each instruction set.
constexpr int WIDTH = VECTOR_WIDTH;

using Vector = float __attribute__((vector_size(4 * WIDTH)));
using IntVector = int32_t __attribute__((vector_size(4 * WIDTH)));

inline Vector load(const float* from) {
  Vector values;
  std::memcpy(&values, from, sizeof values);
  return values;
}

inline void store(float* to, Vector values) { std::memcpy(to, &values, sizeof values); }

inline Vector broadcast(float value) { return value - Vector{}; }

inline Vector maximum(Vector a, Vector b) { return a > b ? a : b; }

inline int64_t inWholeVectors(int64_t floats) { return (floats + WIDTH - 1) / WIDTH * WIDTH; }

// Gives e^x for x ≤ 0, within 4e-6 of its size. It is 2^n · e^r, where n is whole and r is small.
inline Vector exponential(Vector x) {
  // Lower values would give subnormal products, which are slow.
  x = maximum(x, broadcast(-60));
  // Adding this rounds a float to a whole number, which its low bits then hold.
  constexpr float ROUNDING = 3 << 22;
  const Vector rounded = x * 1.44269504f + ROUNDING;
  const Vector r = x - (rounded - ROUNDING) * 0.693147181f;
  const Vector series = 1 + r * (1 + r * (1.f / 2 + r * (1.f / 6 + r * (1.f / 24 + r * (1.f / 120 + r * (1.f / 720))))));
  return series * Vector((IntVector(rounded) + 127) << 23);
}

// Adds up `term(0)` to `term(count − 1)` in eight running sums, which the compiler keeps in one register.
template <class Term>
inline float sumOf(int64_t count, Term term) {
  float sums[8] = {};
  int64_t at = 0;
  for (; at + 8 <= count; at += 8) {
    for (int lane = 0; lane < 8; lane++) sums[lane] += term(at + lane);
  }
  float total = ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
  for (; at < count; at++) total += term(at);
  return total;
}
