#include <vtkmlike/io/BlockReader.h>

#include "Formats.h"
#include "collection/Indexes.h"

#include <algorithm>
#include <map>
#include <set>

namespace vtkmlike::io
{

namespace internal
{

namespace
{

/// Reads the blocks in turn, as equal parts of the progress.
std::vector<cont::DataSet> ReadEachBlock(const BlockReader& blocks, const ReadOptions& options)
{
  Reporter reporter(options.OnWarning, options.OnProgress);
  const ReadOptions each{ options.OnWarning, [&](double done) { reporter.Advance(done); }, options.OnCut };
  std::vector<cont::DataSet> parts;
  parts.reserve(blocks.GetBlocks().size());
  for (Id index = 0; index < std::ssize(blocks.GetBlocks()); ++index)
  {
    reporter.BeginPart(index, std::ssize(blocks.GetBlocks()));
    parts.push_back(blocks.ReadBlock(index, each));
  }
  reporter.Finish();
  return parts;
}

/// Blocks come from different writers, unlike an index's pieces, so a field's form may differ among them.
/// Where its type does it becomes Int64 or Float64, and where its number of components does it is skipped.
void ReconcileFields(std::vector<Piece>& pieces, const std::string& path, const Reporter& reporter)
{
  struct Forms
  {
    std::set<ScalarType> Types;
    std::set<IdComponent> Components;
  };
  std::map<std::pair<Association, std::string>, Forms> found;
  const auto formsOf = [&](const cont::Field& field) -> Forms& {
    return found[{ field.GetAssociation(), field.GetName() }];
  };
  for (const Piece& piece : pieces)
  {
    for (const cont::Field& field : piece.Fields)
    {
      if (!field.IsWholeDataSetField())
      {
        formsOf(field).Types.insert(TypeOf(field.GetData()));
        formsOf(field).Components.insert(field.GetData().GetNumberOfComponentsFlat());
      }
    }
  }
  for (const auto& [key, forms] : found)
  {
    if (forms.Components.size() > 1)
    {
      reporter.Warn(
        path, { "array ", Quote(key.second), " is skipped, since its components differ among the blocks." });
    }
  }
  for (Piece& piece : pieces)
  {
    std::erase_if(piece.Fields,
                  [&](const cont::Field& field) { return formsOf(field).Components.size() > 1; });
    for (cont::Field& field : piece.Fields)
    {
      if (const std::set<ScalarType>& types = formsOf(field).Types; types.size() > 1)
      {
        const bool hasReals = types.contains(ScalarType::Float32) || types.contains(ScalarType::Float64);
        const bool areIntegers = !hasReals && !types.contains(ScalarType::UInt64);
        const std::vector<std::string> names = field.GetComponentNames();
        field.SetData(Store(field.GetData(), areIntegers ? ScalarType::Int64 : ScalarType::Float64));
        field.SetComponentNames(names);
      }
    }
  }
}

cont::DataSet JoinBlocks(std::vector<cont::DataSet> parts, const std::string& path, const Reporter& reporter)
{
  const auto isEmpty = [](const cont::DataSet& part) { return part.GetNumberOfPoints() == 0; };
  if (!parts.empty() && std::all_of(parts.begin(), parts.end(), isEmpty))
  {
    return parts[0];
  }
  std::erase_if(parts, isEmpty);
  if (parts.size() == 1)
  {
    return parts[0];
  }
  std::vector<Piece> pieces{ MakeEmptyPiece(Kind::Unstructured, path) };
  for (cont::DataSet& part : parts)
  {
    pieces.push_back(FromDataSet(std::exchange(part, {}), Kind::Unstructured, path, reporter));
  }
  ReconcileFields(pieces, path, reporter);
  return ToDataSet(Merge(std::move(pieces), path, reporter), reporter);
}

/// Such as "a", "b" and 7 more.
std::string ListBlockNames(const std::vector<Block>& blocks)
{
  constexpr std::size_t most = 20;
  std::string text;
  for (std::size_t index = 0; index < std::min(blocks.size(), most); ++index)
  {
    text += Join({ index > 0 ? ", " : "", Quote(blocks[index].GetName()) });
  }
  return blocks.size() > most ? Join({ text, " and ", static_cast<Id>(blocks.size() - most), " more" })
                              : text;
}

} // namespace

} // namespace internal

std::string Block::GetName() const
{
  std::string name;
  for (std::size_t level = 0; level < Names.size(); ++level)
  {
    name.append(level > 0 ? "/" : "").append(Names[level]);
  }
  return name;
}

BlockReader::BlockReader(const std::string& path, const ReadOptions& options)
  : Path(path)
{
  using namespace internal;
  if (IsSeries(path))
  {
    Fail(path, { "is a series, not a file of blocks. Open it as a series, and choose a step." });
  }
  if (!IsOfBlocks(path))
  {
    Blocks.push_back({ {}, path });
    return;
  }
  Reporter reporter(options.OnWarning);
  InputFile file(path, reporter);
  BlockIndex index;
  ExplainMemory(path, [&] { index = ReadBlockIndex(file); });
  Blocks = std::move(index.Blocks);
  Fields = std::move(index.Fields);
}

BlockReader BlockReader::Select(const std::vector<std::string>& names) const
{
  using namespace internal;
  BlockReader chosen = *this;
  chosen.Blocks.clear();
  std::set<std::string> used;
  for (const Block& block : Blocks)
  {
    const std::string own = block.GetName() + "/";
    bool isChosen = false;
    for (const std::string& name : names)
    {
      if (!name.empty() && own.starts_with(name + "/"))
      {
        isChosen = true;
        used.insert(name);
      }
    }
    if (isChosen)
    {
      chosen.Blocks.push_back(block);
    }
  }
  for (const std::string& name : names)
  {
    if (!used.contains(name))
    {
      const bool hasNames = !Blocks.empty() && !Blocks[0].Names.empty();
      Fail(Path,
           { "there is no block ", Quote(name), ". ",
             hasNames ? "The blocks are " + ListBlockNames(Blocks) : "The data are not in blocks", "." });
    }
  }
  return chosen;
}

cont::DataSet BlockReader::ReadBlock(Id index, const ReadOptions& options) const
{
  using namespace internal;
  if (index < 0 || index >= std::ssize(Blocks))
  {
    Fail(Path, { "there is no block ", index, " among ", static_cast<Id>(Blocks.size()), "." });
  }
  const Block& block = Blocks[ToSize(index)];
  if (IsCollection(block.Path))
  {
    Fail(Path, { "the block ", Quote(block.Path), " must be a data set, not a series or a file of blocks." });
  }
  cont::DataSet data = ReadDataSet(block.Path, options);
  for (const cont::Field& field : Fields)
  {
    data.AddField(field);
  }
  return data;
}

cont::PartitionedDataSet BlockReader::ReadPartitions(const ReadOptions& options) const
{
  return cont::PartitionedDataSet(internal::ReadEachBlock(*this, options));
}

cont::DataSet BlockReader::ReadJoined(const ReadOptions& options) const
{
  using namespace internal;
  // A file may be in several groups, but its cells are there only once.
  std::set<std::string> files;
  // It lacks the index's fields, since giving them to every block would cost the product of their numbers.
  BlockReader distinct;
  distinct.Path = Path;
  for (const Block& block : Blocks)
  {
    if (files.insert(NormalPath(block.Path)).second)
    {
      distinct.Blocks.push_back(block);
    }
  }
  cont::DataSet data;
  std::vector<cont::DataSet> parts = ReadEachBlock(distinct, options);
  ExplainMemory(Path, [&] { data = JoinBlocks(std::move(parts), Path, Reporter(options.OnWarning)); });
  for (const cont::Field& field : Fields)
  {
    data.AddField(field);
  }
  return data;
}

} // namespace vtkmlike::io
