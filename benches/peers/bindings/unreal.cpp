// Times a second cut through the Unreal node, on the stand-ins.

#include "KerfShapes.h"
#include "KerfSliceLibrary.h"
#include "Modules/ModuleManager.h"
#include "StandIn/Control.h"
#include "UObject/UObjectGlobals.h"

#include <chrono>

namespace {

// As the test kit's.
struct Vertex {
    float position[3], normal[3], tangent[4], uv[2];
};

FVector to_vector(const float *numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

template <typename Work> double seconds_of(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// `plane` is a point and a normal. Both halves are made, with a cap.
UProceduralMeshComponent *cut(UProceduralMeshComponent *component, const float *plane) {
    UProceduralMeshComponent *other = nullptr;
    UKerfSliceLibrary::SliceProceduralMesh(component, to_vector(plane), to_vector(plane + 3), true, other,
                                           EProcMeshSliceCapOption::CreateNewSectionForCap, nullptr);
    return other;
}

UProceduralMeshComponent *cut_once(const FProcMeshSection &section, const float *plane) {
    for (UObject *object : StandIn::AllObjects()) {
        object->bStandInIsGarbage |= object->GetOuter() == nullptr && Cast<UProceduralMeshComponent>(object);
    }
    StandIn::CollectGarbage();
    auto *component = NewObject<UProceduralMeshComponent>();
    component->SetProcMeshSection(0, section);
    cut(component, plane);
    return component;
}

} // namespace

// Cuts by the first of two planes, and then times the second: through the node, through the C call
// alone, and as a copy of the resulting vertices into memory that is warm. Gives their count.
extern "C" int time_second_cut(const Vertex *vertices, int vertex_count, const uint32_t *indices,
                               int index_count, const float *planes, double *seconds) {
    if (Kerf::Context().id == 0) {
        StandInModule().StartupModule();
    }
    FProcMeshSection section;
    section.ProcVertexBuffer.SetNum(vertex_count);
    for (int index = 0; index < vertex_count; ++index) {
        FProcMeshVertex &vertex = section.ProcVertexBuffer[index];
        vertex.Position = to_vector(vertices[index].position);
        vertex.Normal = to_vector(vertices[index].normal);
        vertex.Tangent.TangentX = to_vector(vertices[index].tangent);
        vertex.UV0 = {vertices[index].uv[0], vertices[index].uv[1]};
    }
    for (int index = 0; index < index_count; ++index) {
        section.ProcIndexBuffer.Add(indices[index_count - 1 - index]);
    }

    const float *second = planes + 6;
    const KerfMesh mesh = Kerf::ShapeOf(*cut_once(section, planes))->Mesh;
    KerfSliceDesc desc = Kerf::Defaults(kerf_slice_desc_init);
    desc.plane = {{second[3], second[4], second[5]}, FVector::DotProduct(to_vector(second), to_vector(second + 3))};
    desc.cap_material = 2;
    KerfCut result = {};
    seconds[1] = seconds_of([&] {
        kerf_mesh_slice(mesh, &desc, &result);
        kerf_cut_destroy(result);
    });

    UProceduralMeshComponent *halves[2] = {cut_once(section, planes), nullptr};
    seconds[0] = seconds_of([&] { halves[1] = cut(halves[0], second); });
    if (result.id == 0 || !halves[1] || halves[1]->GetNumSections() != 3) {
        return 0;
    }

    static TArray<FProcMeshVertex> copy;
    for (int pass = 0; pass < 2; ++pass) {
        copy.Reset();
        seconds[2] = seconds_of([&] {
            for (int index = 0; index < 6; ++index) {
                const auto &made = halves[index / 3]->GetProcMeshSection(index % 3)->ProcVertexBuffer;
                const int first = copy.AddUninitialized(made.Num());
                FMemory::Memcpy(copy.GetData() + first, made.GetData(), made.Num() * sizeof made[0]);
            }
        });
    }
    return copy.Num();
}
