// Tasks: a call and the loop that runs it over a range. Devices add tuned loops beside these plain ones.
#pragma once

#include <vtkmlike/exec/internal/Call.h>

namespace vtkmlike::exec::internal
{

/// The part of a task that a device can use without knowing the worklet's type.
class TaskBase
{
public:
  void SetErrorMessageBuffer(const ErrorMessageBuffer& buffer) { Setter(*this, buffer); }

protected:
  /// The setter finds the worklet from the task that it is given. A stored pointer to the worklet would make
  /// a copy of the task set the original's buffer.
  using SetterFunction = void (*)(TaskBase&, const ErrorMessageBuffer&);

  explicit TaskBase(SetterFunction setter)
    : Setter(setter)
  {
  }

private:
  SetterFunction Setter;
};

inline namespace VTKMLIKE_BUILD
{

/// A task that holds its call.
template <typename CallType>
class TaskOf : public TaskBase
{
public:
  CallType Call;

  explicit TaskOf(CallType call)
    : TaskBase(&SetOnFunctor)
    , Call(std::move(call))
  {
  }

private:
  static void SetOnFunctor(TaskBase& task, const ErrorMessageBuffer& buffer)
  {
    auto& functor = static_cast<TaskOf&>(task).Call.Functor;
    if constexpr (requires { functor.SetErrorMessageBuffer(buffer); })
    {
      functor.SetErrorMessageBuffer(buffer);
    }
  }
};

/// A task over a range of indices.
template <typename CallType>
class TaskStrided1D : public TaskOf<CallType>
{
public:
  using TaskOf<CallType>::TaskOf;

  /// Runs items start, start + stride, ... before `end`.
  VTKMLIKE_INLINE void operator()(Id start, Id end, Id stride) const
  {
    for (Id index = start; index < end; index += stride)
    {
      RunItem(this->Call, ThreadIndices{ index });
    }
  }
};

/// A task over the points of a grid.
template <typename CallType>
class TaskStrided3D : public TaskOf<CallType>
{
public:
  Id3 Dimensions;

  TaskStrided3D(CallType call, const Id3& dimensions)
    : TaskOf<CallType>(std::move(call))
    , Dimensions(dimensions)
  {
  }

  VTKMLIKE_INLINE ThreadIndicesGrid Locate(const Id3& point, const GridHints& hints = {}) const
  {
    return ThreadIndicesGrid(BoundaryState(point, Dimensions, hints));
  }

  /// Runs the points start, start + stride, ... before `end`, along each axis.
  VTKMLIKE_INLINE void operator()(const Id3& start, const Id3& end, const Id3& stride) const
  {
    for (Id k = start[2]; k < end[2]; k += stride[2])
    {
      for (Id j = start[1]; j < end[1]; j += stride[1])
      {
        for (Id i = start[0]; i < end[0]; i += stride[0])
        {
          RunItem(this->Call, Locate({ i, j, k }));
        }
      }
    }
  }
};

} // namespace VTKMLIKE_BUILD
} // namespace vtkmlike::exec::internal
