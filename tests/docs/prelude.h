// What the blocks of C in the docs take for granted.

#include "kerf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BROKEN_CLAY = 1, LAYER_PROPS = 2, HEAD = 3 };

extern KerfContext context;
extern KerfMesh mesh, vase, character, helmet;
extern KerfCompound compound;
extern KerfHull hull, *hulls;
extern KerfBlade blade;
extern KerfCloth cloth, cape;
extern KerfCut cut;
extern KerfCutInfo info;
extern KerfSliceDesc desc;
extern KerfCameraDesc camera;
extern KerfRay ray;
extern KerfTransform world, target_transform;
extern KerfVertexBuffer *fields;
extern struct { float position[3]; uint8_t color[4]; } *vertices;
extern uint16_t *indices;
extern uint8_t *cells;
extern uint32_t *parents, *collar, collar_count, count, index_count, hull_count, joint_count, field_count;
extern uint32_t is_on_screen;
extern uint64_t entity_id;
extern float *matrices, *skinning_matrices, hit_in_mesh_space[3], seconds, camera_distance;
extern double hilt[3], tip[3], mouse_x, mouse_y;

void jobs_add(void *jobs, KerfTask task, void *data, uint32_t begin, uint32_t end);
void jobs_wait(void *jobs);
void spawn(KerfCut pieces);
void select_entity(uint64_t entity);
