// This multiplies rows by a matrix of weights. A register holds one input of many rows, so only the rows are
// rearranged, and the weights are read where they lie. Each sum has one order, so no row depends on the others.
#pragma once
#include <algorithm>
#include <vector>

#include "call.h"
#include "vectors.h"

// A block of rows has about this many values, so that it stays in the processor's second cache.
constexpr int64_t BLOCK_VALUES = 1 << 15;
// A tile has this many running sums, which leaves AVX2 enough registers for the operands.
constexpr int TILE_VECTORS = 12;
// A block's products are handed over in strips of this many outputs.
constexpr int STRIP_OUTPUTS = 4 * TILE_VECTORS;

// These are the products of up to WIDTH rows with up to STRIP_OUTPUTS outputs' weights.
struct Strip {
  int64_t firstRow, rows, firstOutput, outputs;
  // Each output has one of these.
  const Vector* products;
};

// Multiplies `GROUPS` groups of WIDTH rows, each [inputs], by the weights of as many outputs as fill a tile.
template <int GROUPS>
inline void multiplyTile(const Vector* groups, Floats weights, int64_t firstOutput, Vector* products) {
  constexpr int OUTPUTS = TILE_VECTORS / GROUPS;
  const float* own[OUTPUTS];
  // The last tile repeats the last output.
  for (int output = 0; output < OUTPUTS; output++) own[output] = weights[std::min(firstOutput + output, weights.rows - 1)];
  Vector sums[OUTPUTS][GROUPS] = {};
  // The processor does not foresee so many short runs, so each tile fetches the weights of the next.
  const float* next = weights[std::min(firstOutput + OUTPUTS, weights.rows)];
  for (int64_t input = 0; input < weights.columns; input++) {
    __builtin_prefetch(next + input * OUTPUTS);
#pragma GCC unroll 12
    for (int output = 0; output < OUTPUTS; output++) {
      for (int group = 0; group < GROUPS; group++) {
        sums[output][group] += groups[group * weights.columns + input] * own[output][input];
      }
    }
  }
#pragma GCC unroll 12
  for (int output = 0; output < OUTPUTS; output++) {
    for (int group = 0; group < GROUPS; group++) products[group * STRIP_OUTPUTS + output] = sums[output][group];
  }
}

// Calls `take` with each strip of x [rows, inputs] · weights [outputs, inputs]ᵀ. A row's outputs come in order.
template <class Take>
void multiply(Floats x, Floats weights, Take take) {
  const int64_t inputs = x.columns;
  require(inputs == weights.columns, "The rows do not fit the weights.");
  const int64_t blockRows = 2 * WIDTH * std::max<int64_t>(2, BLOCK_VALUES / (2 * WIDTH * inputs));
  std::vector<Vector> block;
  for (int64_t firstRow = 0; firstRow < x.rows; firstRow += blockRows) {
    const int64_t rows = std::min(blockRows, x.rows - firstRow);
    const int64_t groups = inWholeVectors(rows) / WIDTH;
    block.assign(groups * inputs, Vector{});
    for (int64_t row = 0; row < rows; row++) {
      float* lane = reinterpret_cast<float*>(&block[row / WIDTH * inputs]) + row % WIDTH;
      for (int64_t input = 0; input < inputs; input++) lane[input * WIDTH] = x[firstRow + row][input];
    }
    for (int64_t firstOutput = 0; firstOutput < weights.rows; firstOutput += STRIP_OUTPUTS) {
      const int64_t outputs = std::min<int64_t>(STRIP_OUTPUTS, weights.rows - firstOutput);
      for (int64_t group = 0; group < groups; group += 2) {
        const int together = std::min<int64_t>(2, groups - group);
        const auto tile = together == 2 ? multiplyTile<2> : multiplyTile<1>;
        Vector products[2 * STRIP_OUTPUTS];
        for (int output = 0; output < outputs; output += TILE_VECTORS / together) {
          tile(&block[group * inputs], weights, firstOutput + output, products + output);
        }
        for (int each = 0; each < together; each++) {
          const int64_t row = (group + each) * WIDTH;
          const int64_t own = std::min<int64_t>(WIDTH, rows - row);
          take(Strip{firstRow + row, own, firstOutput, outputs, products + each * STRIP_OUTPUTS});
        }
      }
    }
  }
}
