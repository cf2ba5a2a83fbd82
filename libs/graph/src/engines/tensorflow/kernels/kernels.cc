// These are the kernels of libs/graph/src/fused.ts, which states their shapes. Each runs on one thread.
#include <cmath>

#include "call.h"
#include "product.h"
#include "vectors.h"

namespace {

void linear(Call& call) {
  const Floats x = call.floats(), weights = call.floats(), bias = call.floats();
  const auto y = call.output<float>(x.rows, weights.rows);
  multiply(x, weights, [&](const Strip& strip) {
    for (int64_t row = 0; row < strip.rows; row++) {
      float* own = y[strip.firstRow + row] + strip.firstOutput;
      for (int64_t output = 0; output < strip.outputs; output++) own[output] = strip.products[output][row];
      if (bias.rows == 0) continue;
      for (int64_t output = 0; output < strip.outputs; output++) own[output] += bias.values[strip.firstOutput + output];
    }
  });
}

void norm(Call& call) {
  const Floats x = call.floats(), gain = call.floats(), bias = call.floats(), epsilon = call.floats();
  const int64_t width = x.columns;
  const auto y = call.output<float>(x.rows, width);
  for (int64_t row = 0; row < x.rows; row++) {
    const float* own = x[row];
    const float mean = bias.rows == 0 ? 0 : sumOf(width, [&](int64_t at) { return own[at]; }) / width;
    const float variance = sumOf(width, [&](int64_t at) { return (own[at] - mean) * (own[at] - mean); }) / width;
    const float scale = 1 / std::sqrt(variance + *epsilon.values);
    for (int64_t at = 0; at < width; at++) y[row][at] = (own[at] - mean) * scale * gain.values[at];
    for (int64_t at = 0; at < bias.rows; at++) y[row][at] += bias.values[at];
  }
}

void attention(Call& call) {
  const Floats queries = call.floats(), keys = call.floats(), values = call.floats();
  const Integers spans = call.integers(), keyRows = call.integers(), positions = call.integers();
  const Floats byDistance = call.floats();
  const int64_t heads = byDistance.columns, size = queries.columns / heads, reach = byDistance.rows / 2;
  const float scale = 1 / std::sqrt(float(size));
  const auto mixed = call.output<float>(queries.rows, queries.columns);
  std::vector<int32_t> rows;
  std::vector<float> weights;
  for (int64_t query = 0; query < queries.rows; query++) {
    rows.clear();
    for (int32_t at = spans[query][0]; at < spans[query][1]; at++) {
      rows.push_back(keyRows.rows == 0 ? at : keyRows.values[at]);
      require(rows.back() < keys.rows, "A key lies beyond the cache.");
    }
    const int64_t count = rows.size();
    weights.resize(inWholeVectors(count));
    for (int64_t head = 0; head < heads; head++) {
      const float* own = queries[query] + head * size;
      float most = -INFINITY;
      for (int64_t at = 0; at < count; at++) {
        const float* key = keys[rows[at]] + head * size;
        const float bias = byDistance[reach + std::clamp(at - positions.values[query], -reach, reach)][head];
        weights[at] = scale * sumOf(size, [&](int64_t part) { return own[part] * key[part]; }) + bias;
        most = std::max(most, weights[at]);
      }
      for (int64_t at = 0; at < count; at += WIDTH) store(&weights[at], exponential(load(&weights[at]) - most));
      const float share = 1 / sumOf(count, [&](int64_t at) { return weights[at]; });
      float* sums = mixed[query] + head * size;
      int64_t part = 0;
      for (; part + WIDTH <= size; part += WIDTH) {
        Vector sum = {};
        for (int64_t at = 0; at < count; at++) sum += weights[at] * load(values[rows[at]] + head * size + part);
        store(sums + part, share * sum);
      }
      for (; part < size; part++) {
        sums[part] = share * sumOf(count, [&](int64_t at) { return weights[at] * values[rows[at]][head * size + part]; });
      }
    }
  }
}

// The logits are never stored. Each strip goes into a running softmax, and into each row's list of the best so far.
void bestOutputs(Call& call) {
  const Floats x = call.floats(), weights = call.floats(), bias = call.floats();
  const int64_t count = *call.integers().values;
  const auto best = call.output<float>(x.rows, count);
  const auto indices = call.output<int32_t>(x.rows, count);
  std::fill_n(best.values, x.rows * count, -INFINITY);
  std::fill_n(indices.values, x.rows * count, 0);
  const auto offer = [&](int64_t row, float logit, int32_t index) {
    int64_t rank = count - 1;
    if (!(logit > best[row][rank])) return;
    for (; rank > 0 && logit > best[row][rank - 1]; rank--) {
      best[row][rank] = best[row][rank - 1];
      indices[row][rank] = indices[row][rank - 1];
    }
    best[row][rank] = logit;
    indices[row][rank] = index;
  };
  // A row's total is the sum of e^(logit − most).
  std::vector<float> most(inWholeVectors(x.rows), -INFINITY), totals(most.size());
  multiply(x, weights, [&](const Strip& strip) {
    const auto logits = [&](int64_t output) { return strip.products[output] + bias.values[strip.firstOutput + output]; };
    Vector highest = logits(0);
    for (int64_t output = 1; output < strip.outputs; output++) highest = maximum(highest, logits(output));
    const Vector before = load(&most[strip.firstRow]), after = maximum(before, highest);
    Vector added = {};
    for (int64_t output = 0; output < strip.outputs; output++) added += exponential(logits(output) - after);
    store(&totals[strip.firstRow], load(&totals[strip.firstRow]) * exponential(before - after) + added);
    store(&most[strip.firstRow], after);
    for (int64_t lane = 0; lane < strip.rows; lane++) {
      const int64_t row = strip.firstRow + lane;
      if (highest[lane] <= best[row][count - 1]) continue;
      for (int64_t output = 0; output < strip.outputs; output++) {
        const int64_t index = strip.firstOutput + output;
        offer(row, strip.products[output][lane] + bias.values[index], index);
      }
    }
  });
  for (int64_t row = 0; row < x.rows; row++) {
    for (int64_t rank = 0; rank < count; rank++) best[row][rank] = best[row][rank] - most[row] - std::log(totals[row]);
  }
}

}  // namespace

// Node.js calls this when it loads the library.
extern "C" void* napi_register_module_v1(void*, void* exports) {
  define<linear>("FusedLinear", {"x: float", "weights: float", "bias: float"}, {"y: float"});
  define<norm>("FusedNorm", {"x: float", "gain: float", "bias: float", "epsilon: float"}, {"y: float"});
  define<attention>("FusedAttention",
                    {"queries: float", "keys: float", "values: float", "spans: int32", "key_rows: int32",
                     "positions: int32", "by_distance: float"},
                    {"mixed: float"});
  define<bestOutputs>("FusedBestOutputs", {"x: float", "weights: float", "bias: float", "count: int32"},
                      {"best: float", "indices: int32"});
  return exports;
}
