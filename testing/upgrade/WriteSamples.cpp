// Writes the samples into the current folder, on two ranks. CMakeLists.txt says how its files are kept.
#include "Samples.h"

#include <vtkmlike/mpi/Environment.h>
#include <vtkmlike/mpi/Files.h>

#include <filesystem>

int main()
{
  using namespace testing::samples;
  const mpi::Environment environment;
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (const Encoding& encoding : Encodings)
  {
    std::filesystem::create_directory(encoding.Name);
    const io::WriteOptions options{ .Type = encoding.Type, .Compress = encoding.Compress };
    for (const Sample& sample : rank == 0 ? ListSamples() : std::vector<Sample>())
    {
      for (const std::string& extension : sample.Extensions)
      {
        io::WriteDataSet(sample.Data, PathOf(sample, encoding, extension), options);
      }
    }
    for (const SplitSample& sample : ListSplitSamples())
    {
      const DataSet& piece = sample.Pieces[rank];
      const auto data = sample.IsGrid ? mpi::DistributedDataSet(MPI_COMM_WORLD, piece, Id3{ 0, 0, rank })
                                      : mpi::DistributedDataSet(MPI_COMM_WORLD, piece);
      for (const std::string& extension : sample.Whole.Extensions)
      {
        mpi::WriteDataSet(data, PathOf(sample.Whole, encoding, extension), options);
      }
    }
  }
}
