#include <vtkmlike/mpi/Environment.h>
#include <vtkmlike/mpi/Files.h>
#include <vtkmlike/mpi/Filters.h>
#include <vtkmlike/mpi/IterateStencil.h>
#include <vtkmlike/mpi/RunTogether.h>

using namespace vtkmlike;

#include <worklets.1.cpp>
using Diffuse = Slope;

void SetStart(const cont::Cube<float>& owned, const mpi::Block& block);

void Solve(
  Id nx, Id ny, Id nz, Id steps, Vec3f_64 origin, Vec3f_64 spacing, filter::contour::Contour& contour)
{
#include <mpi.2.cpp>
}
