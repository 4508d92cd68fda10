// Layers and pictures.
#include "Options.h"

#include <vtkmlike/operations/Pictures.h>

namespace vtkmlike::python
{
namespace
{

using rendering::Layer;
using rendering::Picture;

Layer MakeLayer(const Place& place, const nb::list& warnings, const DataSet& data, const nb::dict& options)
{
  const operations::Arguments given = ToArguments(operations::GetLookOptions(), options);
  Layer layer;
  layer.Shown = operations::MakeLook(given);
  operations::Record notes;
  {
    const Call call(place);
    ForgetHostCopies(place, data);
    layer.Data = InMemoryOrder(data);
    operations::ChooseColoring(layer.Shown, operations::Subject(layer.Data), given, notes);
  }
  warnings.attr("extend")(notes.GetWarnings());
  return layer;
}

/// `source(frame)` gives a frame's layers, and `sink(picture)` takes the pictures in order.
void RenderFrames(const Place& place, Id count, nb::handle source, nb::handle sink, const nb::dict& options)
{
  const rendering::RenderOptions picture =
    operations::MakeRenderOptions(ToArguments(operations::GetPictureOptions(), options));
  const auto getLayers = [&](Id frame)
  {
    const WithPython locked;
    return nb::cast<std::vector<Layer>>(source(frame));
  };
  const auto putPicture = [&](Id, const Picture& drawn)
  {
    const WithPython locked;
    sink(Picture(drawn));
  };
  const Call call(place);
  rendering::RenderSeries(count, getLayers, putPicture, picture);
}

std::vector<std::optional<Vec2f_64>> ListRanges(const Picture& picture)
{
  std::vector<std::optional<Vec2f_64>> ranges;
  ranges.reserve(picture.Ranges.size());
  for (const Range& range : picture.Ranges)
  {
    ranges.push_back(range.IsNonEmpty() ? std::optional(Vec2f_64(range.Min, range.Max)) : std::nullopt);
  }
  return ranges;
}

void SavePicture(const Picture& picture, const Place& place, const std::string& path)
{
  const Call call(place);
  picture.SaveAs(path);
}

} // namespace

void BindPictures(nb::module_& scope)
{
  const nb::class_<Layer> layer(scope, "Layer");
  nb::class_<Picture>(scope, "Picture")
    .def_prop_ro("size", [](const Picture& picture) { return picture.Size; })
    .def_prop_ro("pixels", [](const Picture& picture) { return UnknownArrayHandle(picture.Pixels); })
    .def_ro("warnings", &Picture::Warnings)
    .def_ro("is_empty", &Picture::IsEmpty)
    .def_prop_ro("ranges", &ListRanges)
    .def("save", &SavePicture);
  scope.def("make_layer", &MakeLayer);
  scope.def("render", &RenderFrames);
}

} // namespace vtkmlike::python
