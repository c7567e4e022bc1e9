//! FBX, which only the tool reads.

use crate::{model, summary, tool, words};
use kerf::glam::{Vec3, vec3};
use kerf_testkit::assets::asset;
use kerf_testkit::gltf::Gltf;

/// In centimetres with Z up. A tetrahedron's apex follows a bone, which rises a metre in a second.
const SPIKE: &str = r#"; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400 }
GlobalSettings: { Properties70: {
  P: "UpAxis", "int", "Integer", "",2
  P: "UpAxisSign", "int", "Integer", "",1
  P: "FrontAxis", "int", "Integer", "",1
  P: "FrontAxisSign", "int", "Integer", "",-1
  P: "CoordAxis", "int", "Integer", "",0
  P: "CoordAxisSign", "int", "Integer", "",1
  P: "UnitScaleFactor", "double", "Number", "",1
} }
Objects: {
  Geometry: 1, "Geometry::Spike", "Mesh" {
    Vertices: *12 { a: 0,0,0,100,0,0,0,200,0,0,0,300 }
    PolygonVertexIndex: *12 { a: 0,2,-2,0,1,-4,0,3,-3,1,2,-4 }
  }
  Model: 2, "Model::Spike", "Mesh" { }
  Model: 3, "Model::Tip", "LimbNode" { }
  Deformer: 4, "Deformer::", "Skin" { }
  Deformer: 5, "SubDeformer::", "Cluster" {
    Indexes: *1 { a: 3 }
    Weights: *1 { a: 1 }
    Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
    TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
  }
  AnimationStack: 6, "AnimStack::Rise", "" { }
  AnimationLayer: 7, "AnimLayer::Base", "" { }
  AnimationCurveNode: 8, "AnimCurveNode::T", "" { }
  AnimationCurve: 9, "AnimCurve::", "" {
    KeyTime: *2 { a: 0,46186158000 }
    KeyValueFloat: *2 { a: 0,100 }
    KeyAttrFlags: *1 { a: 260 }
    KeyAttrDataFloat: *4 { a: 0,0,0,0 }
    KeyAttrRefCount: *1 { a: 2 }
  }
  Material: 10, "Material::Bone", "" { Properties70: {
    P: "DiffuseColor", "Color", "", "A",0.5,0.25,0
  } }
}
Connections: {
  C: "OO",2,0
  C: "OO",3,0
  C: "OO",1,2
  C: "OO",10,2
  C: "OO",4,1
  C: "OO",5,4
  C: "OO",3,5
  C: "OO",7,6
  C: "OO",8,7
  C: "OP",8,3,"Lcl Translation"
  C: "OP",9,8,"d|Z"
}
"#;

const OLD_SPIKE: &str = r#"; FBX 5.0.0 project file
FBXHeaderExtension: { FBXVersion: 5000 }
Model: "Model::Spike" {
  Vertices: 0,0,0,100,0,0,0,200,0,0,0,300
  PolygonVertexIndex: 0,2,-2,0,1,-4,0,3,-3,1,2,-4
  MaterialAssignation: "AllSame"
  Channel: "Visibility" { Default: 100 }
}
"#;

const SAIL: &str = r#"; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400 }
Objects: { Geometry: 1, "Geometry::Sail", "NurbsSurface" {
  NurbsSurfaceOrder: 2,2
  Dimensions: 2,2
  Step: 4,4
  Form: "Open", "Open"
  Points: *16 { a: 0,0,0,1,1,0,0,1,0,1,0,1,1,1,0,1 }
  KnotVectorU: *4 { a: 0,0,1,1 }
  KnotVectorV: *4 { a: 0,0,1,1 }
} }
"#;

fn corner(summary: &serde_json::Value, key: &str) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| summary[key][axis].as_f64().unwrap() as f32))
}

#[test]
fn it_comes_in_metres_with_y_up_and_with_its_skin_and_animations() {
    let tool = tool();
    tool.write("spike.FBX", SPIKE);
    let whole = summary(&tool, "inspect spike.FBX");
    assert!(corner(&whole, "bounds_min").abs_diff_eq(vec3(0.0, 0.0, -2.0), 1e-6));
    assert!(corner(&whole, "bounds_max").abs_diff_eq(vec3(1.0, 3.0, 0.0), 1e-6));
    assert!(whole["turned_triangles"] == 0 && whole["materials"][0]["name"] == "Bone");

    tool.run(words("slice spike.FBX --animation Rise --time 0.5 --plane 0,1,0,1.75 --out o"));
    // The top half of a spike that is now 3.5 high.
    assert!((model(&tool, "o/piece-0.glb").volume() - 3.5 / 3.0 / 8.0).abs() < 1e-6);
    let file = Gltf::from_glb(&std::fs::read(tool.path("o/piece-0.glb")).unwrap()).json;
    assert_eq!(
        file["nodes"][file["skins"][0]["joints"][0].as_u64().unwrap() as usize]["name"],
        "Tip"
    );
    assert_eq!(
        file["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"],
        serde_json::json!([0.5, 0.25, 0.0, 1.0])
    );
    tool.fails(words("slice spike.FBX --animation Fall --plane 0,1,0,1 --out p"), 1, "\"Rise\"");

    tool.write("marked.fbx", SPIKE.replace("Model::Spike", "Model::UCX_Spike"));
    assert_eq!(summary(&tool, "colliders marked.fbx --out c.obj")["objects"][0]["convex"], true);
}

#[test]
fn a_damaged_file_is_refused() {
    let tool = tool();
    for text in [&SPIKE[..560], "not FBX", &SPIKE.replace("0,2,-2", "0,9,-2")] {
        tool.write("bad.fbx", text);
        tool.fails(words("inspect bad.fbx"), 1, "bad.fbx: ");
    }
}

#[test]
fn a_file_from_before_version_6000_has_its_visibility_in_percent() {
    let tool = tool();
    tool.write("old.fbx", OLD_SPIKE);
    assert_eq!(summary(&tool, "inspect old.fbx")["triangles"], 4);
    tool.write("old.fbx", OLD_SPIKE.replace("Default: 100", "Default: 0"));
    assert_eq!(summary(&tool, "inspect old.fbx")["triangles"], 0);
}

#[test]
fn a_file_of_nurbs_alone_is_refused_as_that() {
    let tool = tool();
    tool.write("sail.fbx", SAIL);
    tool.fails(words("inspect sail.fbx"), 1, "its NURBS are not read");
}

#[test]
fn a_real_prop_matches_its_gltf_twin() {
    let Some(path) = asset("props/column.fbx") else { return };
    let tool = tool();
    let [fbx, glb] = ["fbx", "glb"].map(|end| {
        let name = format!("column.{end}");
        tool.write(&name, std::fs::read(path.with_extension(end)).unwrap());
        summary(&tool, &format!("inspect {name}"))
    });
    for key in ["triangles", "welded_vertices", "shells", "open_edges"] {
        assert_eq!(fbx[key], glb[key], "{key}");
    }
    for key in ["bounds_min", "bounds_max", "center_of_mass"] {
        assert!(corner(&fbx, key).abs_diff_eq(corner(&glb, key), 1e-4), "{key}");
    }
    assert!((fbx["volume"].as_f64().unwrap() / glb["volume"].as_f64().unwrap() - 1.0).abs() < 1e-4);
}
