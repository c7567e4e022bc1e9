// VTK's plane clipper behind C functions, in a shared library that the race loads at run time.

#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkNew.h>
#include <vtkPlane.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkPolyDataPlaneClipper.h>
#include <vtkPolygon.h>
#include <vtkSMPTools.h>

#include <cstdint>

namespace {

// Floats in a vertex: a position, a normal, a tangent and a UV.
constexpr int STRIDE = 12;

// One filter for each half. They outlive the cuts, which spares VTK from setting them up.
struct Clipper {
    vtkNew<vtkPolyData> mesh;
    vtkNew<vtkPlane> planes[2];
    vtkNew<vtkPolyDataPlaneClipper> halves[2];
};

vtkSmartPointer<vtkFloatArray> attribute(const char *name, const float *first, int components,
                                         uint32_t count) {
    auto array = vtkSmartPointer<vtkFloatArray>::New();
    array->SetName(name);
    array->SetNumberOfComponents(components);
    array->SetNumberOfTuples(count);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        array->SetTypedTuple(vertex, first + STRIDE * vertex);
    }
    return array;
}

} // namespace

// Null if VTK will not run on one thread.
extern "C" Clipper *clipper_create(const float *vertices, uint32_t vertex_count,
                                   const uint32_t *indices, uint32_t triangle_count) {
    if (!vtkSMPTools::SetBackend("Sequential")) {
        return nullptr;
    }
    vtkNew<vtkPoints> points;
    points->SetData(attribute("position", vertices, 3, vertex_count));
    vtkNew<vtkCellArray> triangles;
    for (const uint32_t *at = indices; at < indices + 3 * triangle_count; at += 3) {
        triangles->InsertNextCell({at[0], at[1], at[2]});
    }
    auto *clipper = new Clipper;
    clipper->mesh->SetPoints(points);
    clipper->mesh->SetPolys(triangles);
    vtkPointData *data = clipper->mesh->GetPointData();
    data->SetNormals(attribute("normal", vertices + 3, 3, vertex_count));
    data->AddArray(attribute("tangent", vertices + 6, 4, vertex_count));
    data->SetTCoords(attribute("uv", vertices + 10, 2, vertex_count));
    for (int side = 0; side < 2; side++) {
        clipper->halves[side]->SetInputData(clipper->mesh);
        clipper->halves[side]->SetPlane(clipper->planes[side]);
        clipper->halves[side]->ClippingLoopsOff();
        clipper->halves[side]->CappingOn();
        clipper->halves[side]->PassCapPointDataOn();
    }
    return clipper;
}

// Makes both halves and their caps, and counts their polygons.
extern "C" uint64_t clipper_cut(Clipper *clipper, const double *point, const double *normal) {
    uint64_t polygons = 0;
    for (int side = 0; side < 2; side++) {
        const double sign = side == 0 ? 1 : -1;
        vtkPolyDataPlaneClipper *half = clipper->halves[side];
        clipper->planes[side]->SetOrigin(point[0], point[1], point[2]);
        clipper->planes[side]->SetNormal(sign * normal[0], sign * normal[1], sign * normal[2]);
        half->Modified();
        half->Update();
        polygons += half->GetOutput()->GetNumberOfPolys() + half->GetCap()->GetNumberOfPolys();
    }
    return polygons;
}

// The area of the last cut's front surface, its cap, the back surface or its cap. It is zero if
// that part has lost an attribute.
extern "C" double clipper_area(Clipper *clipper, uint32_t part) {
    vtkPolyData *surface = clipper->halves[part / 2]->GetOutput(part % 2);
    if (surface->GetPointData()->GetNumberOfComponents() != STRIDE - 3) {
        return 0;
    }
    double area = 0;
    vtkIdType count;
    const vtkIdType *corners;
    vtkCellArray *polygons = surface->GetPolys();
    for (polygons->InitTraversal(); polygons->GetNextCell(count, corners);) {
        double normal[3];
        area += vtkPolygon::ComputeArea(surface->GetPoints(), count, corners, normal);
    }
    return area;
}

extern "C" void clipper_destroy(Clipper *clipper) { delete clipper; }
