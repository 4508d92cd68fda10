// Moving 1 GiB to the GPU, and within it. The second gives the rate behind every "copy" ratio.
#include "Check.h"
#include "Pointers.h"

#include <vector>

namespace benchmarking
{

namespace
{

struct TransferProblem
{
  static constexpr Id Items = Id{ 1 } << 28;
  static constexpr std::size_t Bytes = Items * sizeof(float);
  ArrayHandle<float> Target;

  bool IsCorrect() const
  {
    // Through a copy on the GPU, since the target may still have its source on the host.
    ArrayHandle<float> arrived;
    arrived.DeepCopyFrom(Target);
    return !arrived.IsOnHost() && Matches(arrived, Items, [](Id i) { return Noise<float>(i, 1); });
  }
};

struct CopyProblem : TransferProblem
{
  static constexpr const char* Name = "copy";
  ArrayHandle<float> Source = MakeNoise<float>(Items, 1);
};

struct UploadProblem : TransferProblem
{
  static constexpr const char* Name = "upload";
  std::vector<float> Source = std::vector<float>(Items);

  UploadProblem()
  {
    for (Id i = 0; i < Items; ++i)
    {
      Source[static_cast<std::size_t>(i)] = Noise<float>(i, 1);
    }
  }
};

void Copy(CopyProblem& p)
{
  Check(
    cudaMemcpyAsync(ForWriting(p.Target, p.Items), ForReading(p.Source), p.Bytes, cudaMemcpyDeviceToDevice));
  Finish();
}

void UploadByDriver(UploadProblem& p)
{
  Check(cudaMemcpy(ForWriting(p.Target, p.Items), p.Source.data(), p.Bytes, cudaMemcpyHostToDevice));
  Finish();
}

void Upload(UploadProblem& p)
{
  p.Target = cont::make_ArrayHandle(p.Source, vtkmlike::CopyFlag::Off);
  ForReading(p.Target);
}

const bool Added[] = { Add<CopyProblem>("hand", Copy), Add<UploadProblem>("hand", UploadByDriver),
                       Add<UploadProblem>("vtkmlike", Upload) };

} // namespace

} // namespace benchmarking
