#pragma once

#include <vtkmlike/Macros.h>

namespace vtkmlike
{

/// What the functions on cells and the cell locator return, since a kernel cannot throw. ErrorString
/// describes each.
enum class ErrorCode
{
  Success,
  InvalidShapeId,
  InvalidNumberOfPoints,
  InvalidPointId,
  InvalidEdgeId,
  InvalidFaceId,
  SolutionDidNotConverge,
  DegenerateCellDetected,
  OperationOnEmptyCell,
  CellNotFound
};

/// Describes an ErrorCode in words, which a worklet can pass to RaiseError.
VTKMLIKE_EXEC_CONT inline const char* ErrorString(ErrorCode code)
{
  switch (code)
  {
    case ErrorCode::Success:
      return "success";
    case ErrorCode::InvalidShapeId:
      return "no such cell shape";
    case ErrorCode::InvalidNumberOfPoints:
      return "the wrong number of points for the shape";
    case ErrorCode::InvalidPointId:
      return "the cell has no such point";
    case ErrorCode::InvalidEdgeId:
      return "the cell has no such edge";
    case ErrorCode::InvalidFaceId:
      return "the cell has no such face";
    case ErrorCode::SolutionDidNotConverge:
      return "the parametric coordinates did not converge";
    case ErrorCode::DegenerateCellDetected:
      return "the cell has no extent in some direction";
    case ErrorCode::OperationOnEmptyCell:
      return "the cell is empty";
    case ErrorCode::CellNotFound:
      return "no cell holds the point";
  }
  return "unknown error";
}

} // namespace vtkmlike
