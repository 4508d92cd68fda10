#pragma once

#include <vtkmlike/filter/contour/Contour.h>

namespace vtkmlike::filter::contour
{

/// A Contour under another of VTK-m's names. It takes any mesh, and picks its method by that.
class VTKMLIKE_EXPORT ContourFlyingEdges : public Contour
{
};

} // namespace vtkmlike::filter::contour
