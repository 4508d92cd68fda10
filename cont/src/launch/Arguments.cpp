#include <vtkmlike/cont/internal/Arguments.h>

#include <span>

namespace vtkmlike::cont::internal
{
namespace
{

std::string NameArgument(int position, const char* tagName)
{
  return "argument " + std::to_string(position) + " (" + tagName + ")";
}

bool Interferes(const Footprint& output, const Footprint& other)
{
  for (const Region& written : std::span(output.Regions, static_cast<std::size_t>(output.RegionCount)))
  {
    for (const Region& touched : std::span(other.Regions, static_cast<std::size_t>(other.RegionCount)))
    {
      const bool mayAlias = other.Use.IsField && !(other.Use.IsWritten && touched.TakesWrites);
      const Overlap overlap = written.TakesWrites ? FindOverlap(written, touched) : Overlap::None;
      if (overlap == Overlap::Other || (overlap == Overlap::ElementForElement && !mayAlias))
      {
        return true;
      }
      // Two outputs that are the same array overlap once it has been sized, even if it is empty now.
      if (!mayAlias && other.Use.IsField && written.TakesWrites && written.Count == 0 &&
          *written.Memory == *touched.Memory && written.Memory->GetNumberOfBytes() == 0)
      {
        return true;
      }
    }
  }
  return false;
}

} // namespace

void ArgumentContext::ThrowWrongSize(Id size, Id needed) const
{
  throw ErrorBadValue(Owner.GetName() + (": " + NameArgument(Position, TagName)) + " has " +
                      std::to_string(size) + " values, but the input domain has " + std::to_string(needed) +
                      ".");
}

void ArgumentContext::ThrowNotScalar(Id size) const
{
  throw ErrorBadValue(Owner.GetName() + (": " + NameArgument(Position, TagName)) +
                      " is a Scalar that has been resized to " + std::to_string(size) + " values.");
}

void ArgumentContext::ThrowWrongExtents(const Id3& extents) const
{
  const auto print = [](const Id3& n)
  { return std::to_string(n[0]) + " x " + std::to_string(n[1]) + " x " + std::to_string(n[2]); };
  throw ErrorBadValue(Owner.GetName() + (": " + NameArgument(Position, TagName)) + " has " + print(extents) +
                      " points, but the input domain has " + print(*Grid) + ".");
}

void CheckOverlaps(const char* worklet, const Footprint* arguments, int count)
{
  for (int output = 0; output < count; ++output)
  {
    if (!arguments[output].Use.IsField || !arguments[output].Use.IsWritten)
    {
      continue;
    }
    for (int other = 0; other < count; ++other)
    {
      if (other != output && Interferes(arguments[output], arguments[other]))
      {
        throw ErrorBadValue(
          worklet + (": " + NameArgument(output + 1, arguments[output].TagName)) + " overlaps " +
          NameArgument(other + 1, arguments[other].TagName) +
          "; a field output may share memory only with an input field, element for element.");
      }
    }
  }
}

} // namespace vtkmlike::cont::internal
