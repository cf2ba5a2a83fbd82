// This binds plain functions to TensorFlow's C interface for kernels.
#pragma once
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <vector>

#include "tensorflow/c/c_api.h"

// The library exports these, but not every build ships their headers.
extern "C" {
struct TF_OpDefinitionBuilder;
struct TF_ShapeInferenceContext;
struct TF_KernelBuilder;
struct TF_OpKernelConstruction;
struct TF_OpKernelContext;
TF_OpDefinitionBuilder* TF_NewOpDefinitionBuilder(const char*);
void TF_OpDefinitionBuilderAddInput(TF_OpDefinitionBuilder*, const char*);
void TF_OpDefinitionBuilderAddOutput(TF_OpDefinitionBuilder*, const char*);
void TF_OpDefinitionBuilderSetShapeInferenceFunction(TF_OpDefinitionBuilder*,
                                                     void (*)(TF_ShapeInferenceContext*, TF_Status*));
void TF_ShapeInferenceContextSetUnknownShape(TF_ShapeInferenceContext*, TF_Status*);
void TF_RegisterOpDefinition(TF_OpDefinitionBuilder*, TF_Status*);
TF_KernelBuilder* TF_NewKernelBuilder(const char*, const char*, void* (*)(TF_OpKernelConstruction*),
                                      void (*)(void*, TF_OpKernelContext*), void (*)(void*));
void TF_RegisterKernelBuilder(const char*, TF_KernelBuilder*, TF_Status*);
void TF_GetInput(TF_OpKernelContext*, int, TF_Tensor**, TF_Status*);
TF_Tensor* TF_AllocateOutput(TF_OpKernelContext*, int, TF_DataType, const int64_t*, int, size_t, TF_Status*);
void TF_OpKernelContext_Failure(TF_OpKernelContext*, TF_Status*);
}

using Status = std::unique_ptr<TF_Status, decltype(&TF_DeleteStatus)>;

// Every tensor is seen as a matrix. A vector has one column, and a scalar one row too.
template <class Value>
struct Matrix {
  Value* values;
  int64_t rows, columns;

  Value* operator[](int64_t row) const { return values + row * columns; }
};

using Floats = Matrix<const float>;
using Integers = Matrix<const int32_t>;

inline void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

// This is one run of an op. It hands out the inputs and the outputs in the order that they were declared.
class Call {
 public:
  explicit Call(TF_OpKernelContext* context) : context(context) {}

  Floats floats() { return input<const float>(); }
  Integers integers() { return input<const int32_t>(); }

  template <class Value>
  Matrix<Value> output(int64_t rows, int64_t columns) {
    const int64_t shape[] = {rows, columns};
    const TF_DataType type = std::is_same_v<Value, float> ? TF_FLOAT : TF_INT32;
    return view<Value>(TF_AllocateOutput(context, outputs++, type, shape, 2, 4 * rows * columns, status.get()));
  }

  void fail(const char* message) {
    TF_SetStatus(status.get(), TF_INVALID_ARGUMENT, message);
    TF_OpKernelContext_Failure(context, status.get());
  }

 private:
  TF_OpKernelContext* context;
  Status status{TF_NewStatus(), TF_DeleteStatus};
  std::vector<std::unique_ptr<TF_Tensor, decltype(&TF_DeleteTensor)>> held;
  int inputs = 0, outputs = 0;

  template <class Value>
  Matrix<Value> input() {
    TF_Tensor* tensor = nullptr;
    TF_GetInput(context, inputs++, &tensor, status.get());
    return view<Value>(tensor);
  }

  template <class Value>
  Matrix<Value> view(TF_Tensor* tensor) {
    require(TF_GetCode(status.get()) == TF_OK, TF_Message(status.get()));
    held.emplace_back(tensor, TF_DeleteTensor);
    const auto size = [&](int axis) { return axis < TF_NumDims(tensor) ? TF_Dim(tensor, axis) : 1; };
    return {static_cast<Value*>(TF_TensorData(tensor)), size(0), size(1)};
  }
};

template <void (*kernel)(Call&)>
void define(const char* name, std::initializer_list<const char*> inputs, std::initializer_list<const char*> outputs) {
  const Status status{TF_NewStatus(), TF_DeleteStatus};
  TF_OpDefinitionBuilder* op = TF_NewOpDefinitionBuilder(name);
  for (const char* input : inputs) TF_OpDefinitionBuilderAddInput(op, input);
  for (const char* output : outputs) TF_OpDefinitionBuilderAddOutput(op, output);
  TF_OpDefinitionBuilderSetShapeInferenceFunction(op, TF_ShapeInferenceContextSetUnknownShape);
  TF_RegisterOpDefinition(op, status.get());
  const auto compute = [](void*, TF_OpKernelContext* context) {
    Call call(context);
    try {
      kernel(call);
    } catch (const std::exception& error) {
      call.fail(error.what());
    }
  };
  TF_RegisterKernelBuilder(name, TF_NewKernelBuilder(name, "CPU", nullptr, compute, nullptr), status.get());
}
