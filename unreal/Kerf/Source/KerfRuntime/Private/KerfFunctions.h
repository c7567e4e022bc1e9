// The functions that the plugin looks up in the library, without their prefix.
#pragma once

// clang-format off
#define KERF_FUNCTIONS(X) \
	X(allocator_set) \
	X(blade_create) X(blade_destroy) X(blade_get_info) X(blade_move) \
	X(carve_desc_init) \
	X(cave_build) X(cave_create) X(cave_desc_init) X(cave_destroy) X(cave_get_info) X(cave_read_samples) \
	X(cave_set_samples) X(cave_take_changed_chunks) \
	X(cloth_bind_skin) X(cloth_create) X(cloth_cut) X(cloth_desc_init) X(cloth_destroy) X(cloth_detach) \
	X(cloth_detail_create) X(cloth_detail_destroy) X(cloth_detail_follow_cuts) X(cloth_detail_read_indices) \
	X(cloth_detail_read_origins) X(cloth_detail_read_vertices) X(cloth_drag) X(cloth_dress) X(cloth_get_debug_lines) \
	X(cloth_get_info) X(cloth_get_material) X(cloth_get_settings) X(cloth_material_init) X(cloth_material_set_preset) \
	X(cloth_merge) X(cloth_move) X(cloth_paint) X(cloth_raycast) X(cloth_read_data) X(cloth_read_section) \
	X(cloth_remove) X(cloth_reset) X(cloth_restore) X(cloth_save) X(cloth_set_blend) X(cloth_set_colliders) \
	X(cloth_set_material) X(cloth_set_pinned) X(cloth_set_pose) X(cloth_set_settings) X(cloth_set_transform) \
	X(cloth_set_view) X(cloth_settings_init) X(cloth_sew) X(cloth_sew_desc_init) X(cloth_skin_desc_init) \
	X(cloth_split) X(cloth_step) X(cloth_teleport) \
	X(collider_create) X(collider_desc_init) X(collider_destroy) X(collider_set_transform) X(collider_teleport) \
	X(compound_carve) X(compound_create) X(compound_create_mesh) X(compound_desc_init) X(compound_destroy) \
	X(compound_fracture) X(compound_get_colliders) X(compound_get_hulls) X(compound_get_info) X(compound_get_joints) \
	X(compound_get_rigid_body) X(compound_get_sections) X(compound_restore) X(compound_save) X(compound_slice) \
	X(context_create) X(context_desc_init) X(context_destroy) X(context_get_info) \
	X(cut_destroy) X(cut_get_contacts) X(cut_get_info) X(cut_get_loops) X(cut_get_piece_compound) \
	X(cut_get_piece_info) X(cut_read_loop_points) \
	X(decompose_desc_init) \
	X(dress_desc_init) \
	X(fracture_desc_init) \
	X(hull_create) X(hull_desc_init) X(hull_destroy) X(hull_get_debug_lines) X(hull_get_info) X(hull_get_mass) \
	X(hull_read_vertices) \
	X(last_error) \
	X(level_desc_init) X(level_destroy) X(level_file_desc_init) X(level_get_collider_info) X(level_get_collider_name) \
	X(level_get_info) X(level_get_material_name) X(level_get_shape) X(level_load) \
	X(map_generate) X(map_generator_desc_init) \
	X(member_desc_init) \
	X(mesh_create) X(mesh_decompose) X(mesh_desc_init) X(mesh_destroy) X(mesh_get_attributes) X(mesh_get_info) \
	X(mesh_read_indices) X(mesh_read_posed_vertices) X(mesh_read_vertices) X(mesh_tree_create) X(mesh_tree_destroy) \
	X(outlines_destroy) X(outlines_get_info) X(outlines_get_loops) X(outlines_read_points) \
	X(pose_desc_init) \
	X(primitive_get_points) \
	X(profiler_set) \
	X(query_desc_init) \
	X(rigid_body_desc_init) \
	X(scene_add) X(scene_create) X(scene_destroy) X(scene_raycast) X(scene_raycast_batch) X(scene_remove) \
	X(scene_set_enabled) X(scene_set_transform) \
	X(shape_desc_init) \
	X(slice_desc_init) \
	X(space_set_preset) \
	X(structure_add) X(structure_add_anchor) X(structure_create) X(structure_desc_init) X(structure_destroy) \
	X(structure_get_debug_lines) X(structure_get_group) X(structure_get_info) X(structure_get_member) \
	X(structure_get_members) X(structure_hit) X(structure_remove) X(structure_replace) X(structure_restore) \
	X(structure_save) X(structure_step) \
	X(terrain_create) X(terrain_create_mesh) X(terrain_desc_init) X(terrain_destroy) X(terrain_get_info) \
	X(terrain_get_surface) X(terrain_set_heights) X(terrain_set_holes) \
	X(version) \
	X(zone_name)
