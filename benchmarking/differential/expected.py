"""The known differences from Viskores 1.2, under the first column of their rows in docs/porting.md.

An entry has filters, inputs, a part of the option's text, and the aspects that differences.py lists. All are
shell patterns, and each combination of the words must occur.
"""

GRIDS = "grid rectilinear curvilinear blocks"
VOLUMES = GRIDS + " tetrahedra"
FLOWS = "ParticleAdvection Streamline PathParticle Pathline StreamSurface"
DENSITIES = "ParticleDensityCloudInCell ParticleDensityNearestGridPoint"

EXPECTED: dict[str, list[tuple[str, str, str, str]]] = {
    "integer fields": [
        ("Contour ContourFlyingEdges ContourMarchingCells Slice SliceMultiple", "*", "", "rounded:n"),
        ("ClipWithField ClipWithImplicitFunction CleanGrid Probe CellAverage", "*", "", "rounded:n"),
        ("PointAverage", "*", "", "rounded:k"),
    ],
    "types of results": [
        ("CompositeVectors LogValues", "grid", '"d"', "type:*"),
        ("ImageMedian", "*", '"n"', "type:median"),
    ],
    "missing integers": [
        ("Probe", "*", "", "values:k values:n"),
        ("MergeDataSets", "unlike", "default", "values:k values:n"),
        ("Probe MergeDataSets", "*", "SetInvalidValue", "values:marks"),
    ],
    "new fields": [
        (
            "CylindricalCoordinateTransform SphericalCoordinateTransform",
            "*",
            "SetActiveField",
            "coordinates extra:v",
        )
    ],
    "fields of the whole data set": [
        ("Contour", "mixed", "ToAll", "values:whole"),
        ("SliceMultiple", "*", "Ball", "values:whole"),
        ("MergeDataSets", "*", "", "values:whole"),
    ],
    "options that VTK-m ignores": [
        ("GhostCellRemove MergeDataSets MeshQuality", "*", "SetFieldsToPass", "missing:*"),
        (f"NDHistogram LagrangianStructures {DENSITIES}", "*", "SetOutputFieldName", "missing:* extra:out"),
        ("Mask", "*", "SetCompactPoints", "points"),
        ("Gradient", "*", "SetComputeGradient", "missing:Gradients"),
        ("PointTransform", "*", "SetChange", "coordinates points cells missing:coords extra:transform"),
        ("Contour", GRIDS, "SetMerge", "points"),
        ("Slice", "grid", "SetMerge", "points"),
        ("Contour", GRIDS, "ToPolygons", "points size"),
        ("Contour", GRIDS, "ToLines", "points size"),
    ],
    "inputs on which VTK-m fails": [
        ("ExternalFaces", "image", "", "peer-throws"),
        ("SurfaceNormals", "image", "SetGenerateCellNormals", "peer-throws"),
        ("LagrangianStructures", "image", "Auxiliary", "peer-throws"),
        ("ContourFlyingEdges", "tetrahedra", "", "peer-throws"),
        ("MergeDataSets", "grid", "", "peer-throws"),
    ],
    "ghosts and NaN": [
        ("GhostCellRemove Threshold Gradient", "ghosted", "", "ghosts"),
        ("GhostCellClassify", "*", "", "ghosts"),
        ("GhostCellClassify", "ghosted", "SetGhostCellName", "missing:vtkGhostCells extra:vtkGhostType"),
        ("Threshold Gradient", "ghosted", "SetFieldsToPass", "extra:(ghosts)"),
    ],
    "`GhostCellRemove`": [
        ("GhostCellRemove", "ghosted", option, "structure points cells size")
        for option in ("default", "SetRemove", "ToAll", "SetOutput", "SetFields")
    ],
    "`GhostCellClassify`": [("GhostCellClassify", "ghosted", "", "values:(ghosts)")],
    "a contour's triangles": [
        ("Contour", VOLUMES + " solids mixed", "", "cells"),
        ("ContourMarchingCells", "*", "", "cells"),
        ("ContourFlyingEdges", "grid", "", "cells"),
        ("Slice SliceMultiple", "grid tetrahedra", "", "cells"),
    ],
    "a contour's points": [
        ("Contour", "image tetrahedra solids surface", "", "points"),
        ("Contour", "image tetrahedra solids surface", "EdgeIds", "values:edgeIds"),
        ("ContourMarchingCells Slice SliceMultiple", "tetrahedra", "", "points"),
        ("Slice", "image", "", "points"),
    ],
    "a contour's winding": [("Contour", "solids", "", "winding")],
    "a contour's normals": [
        ("Contour", "grid rectilinear curvilinear", "", "values:normals values:out"),
        ("ContourFlyingEdges Slice SliceMultiple", "grid", "", "values:normals"),
        ("Contour", "tetrahedra solids mixed blocks", "Fast", "values:normals"),
        ("Slice", "tetrahedra", "SetImplicitFunction", "values:normals"),
        ("SliceMultiple", "tetrahedra", "Ball", "values:normals"),
    ],
    "contour lines": [
        ("Contour", "image surface", "", "missing:normals missing:out"),
        ("Contour", "*", "ToPolygons", "missing:normals"),
        ("Contour", "*", "ToLines", "missing:normals"),
        ("Slice", "image", "", "missing:normals"),
    ],
    "flat cells and lines beside solids": [("Contour", "mixed", "", "points size")],
    "gradients in warped quadrilaterals and in lines": [
        ("Gradient", "surface mixed", "", "values:Gradients"),
        ("Contour", "mixed", "ToAll", "values:normals"),
    ],
    "boxes": [("Slice ClipWithImplicitFunction", "*", "Brick", "points cells size")],
    "clip": [
        ("ClipWithField", GRIDS + " solids mixed", "", "points cells"),
        ("ClipWithField", "blocks", "", "size"),
        ("ClipWithField", "image", "", "cells"),
        ("ClipWithImplicitFunction", "grid", "", "points cells"),
    ],
    "`ExternalFaces`": [("ExternalFaces", GRIDS, "", "winding")],
    "`ExtractStructured`": [
        ("ExtractStructured", "grid piece image", "SetIncludeBoundary", "points cells size"),
        ("ExtractStructured", "image", "RangeId3", "structure"),
    ],
    "`Mask`, `MaskPoints`": [("Mask", "*", "7", "cells size"), ("MaskPoints", "*", "7", "points cells")],
    "`Tetrahedralize`": [("Tetrahedralize", "grid solids mixed", "", "cells")],
    "areas and volumes": [
        ("CellMeasures", "curvilinear solids surface mixed", "", "values:measure values:out"),
        ("MeshQualityVolume", "solids", "", "values:volume"),
        ("MeshQuality", "curvilinear", "", "values:volume"),
    ],
    "`MeshQuality`'s metrics": [
        ("MeshQuality", "curvilinear", "", "values:aspectRatio values:skew"),
        ("MeshQuality", "curvilinear", "", "values:relativeSizeSquared values:shapeAndSize"),
        ("MeshQuality", "surface", "", "values:warpage"),
    ],
    "`SurfaceNormals`": [("SurfaceNormals", "shell", "", "winding values:Normals values:out")],
    "`SetFlipNormals`": [("SurfaceNormals", "triangles image", "SetFlipNormals", "values:Normals")],
    "a polygon's normal": [("SurfaceNormals", "surface", "", "values:Normals values:p values:q")],
    "`Statistics`": [("Statistics", "*", "", "type:*")],
    "`Histogram`": [
        ("Histogram", "*", "", "extra:outside"),
        ("Histogram", "*", "0.3, 0.7", "values:histogram"),
    ],
    "`CellSetConnectivity`": [("CellSetConnectivity", "solids", "", "values:component")],
    "`Tube`": [("Tube", "paths", "", "points cells winding")],
    "`VertexClustering`": [("VertexClustering", "*", "Divisions", "values:[dfnuv] values:sink values:*a")],
    "`LogValues`": [("LogValues", "image", "", "missing: extra:log")],
    "`FieldToColors`": [
        ("FieldToColors", "*", "ColorTable()", "values:f_colors"),
        ("FieldToColors", "*", 'SetActiveField("c")', "extra:c_colors missing:c_colors"),
    ],
    "`ParticleDensityCloudInCell`": [("ParticleDensityCloudInCell", "*", "", "values:density")],
    "fields of flow results": [
        (FLOWS, "*", "", "extra:id extra:ending extra:whole"),
        ("LagrangianStructures", "*", "", "extra:*"),
    ],
    "the ends of paths": [
        ("ParticleAdvection", VOLUMES, "0.9F", "points cells"),
        ("Streamline", VOLUMES, "0.9F", "points cells size"),
        ("PathParticle", "*", "SetNextTime", "points cells"),
        ("Pathline", "*", "SetNextTime", "points cells size"),
    ],
    "paths across partitions": [
        ("ParticleAdvection", "blocks", "0.55F", "points cells"),
        ("Streamline", "blocks", "0.55F", "points cells size"),
    ],
    "`ParticleAdvection`": [
        ("ParticleAdvection", "*", "Vec3f(2)", "points cells"),
        ("ParticleAdvection", "blocks", "Vec3f(2)", "partitions"),
    ],
    "`LagrangianStructures`": [("LagrangianStructures", "grid", "", "values:FTLE")],
    "`Oscillator`": [("Oscillator", "*", "SetTime", "values:oscillating")],
    "`Wavelet`": [("Wavelet", "*", "SetSpacing", "points cells values:RTData")],
    "`PerlinNoise`": [("PerlinNoise", "*", "", "values:perlinnoise")],
}
