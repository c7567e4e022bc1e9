//! Every format and attribute, in and out.

use crate::streams::*;
use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::host::{Host, buffer, list, ok, refused, stream};

const CUSTOM: KerfAttribute = KERF_ATTRIBUTE_CUSTOM;
const GAP: u8 = 0xEE;

/// Four components in each format, and what they stand for.
fn samples() -> Vec<(KerfFormat, Vec<u8>, [f32; 4])> {
    macro_rules! sample {
        ($format:ident, $type:ty, $stored:expr, $meant:expr) => {
            ($format, $stored.map(<$type>::to_ne_bytes).concat(), $meant)
        };
    }
    vec![
        sample!(KERF_FORMAT_F32, f32, [0.1, -2.5, 1e30, 0.0], [0.1, -2.5, 1e30, 0.0]),
        sample!(KERF_FORMAT_F64, f64, [0.5, -2.5, 3e9, 0.0], [0.5, -2.5, 3e9, 0.0]),
        sample!(KERF_FORMAT_F16, u16, [0x3C00, 0xC100, 0x7BFF, 0], [1.0, -2.5, 65504.0, 0.0]),
        sample!(KERF_FORMAT_U8, u8, [0, 1, 128, 255], [0.0, 1.0, 128.0, 255.0]),
        sample!(KERF_FORMAT_I8, i8, [0, -1, -128, 127], [0.0, -1.0, -128.0, 127.0]),
        sample!(KERF_FORMAT_U16, u16, [0, 1, 256, 65535], [0.0, 1.0, 256.0, 65535.0]),
        sample!(KERF_FORMAT_I16, i16, [0, -1, -32768, 32767], [0.0, -1.0, -32768.0, 32767.0]),
        sample!(KERF_FORMAT_U32, u32, [0, 1, 65536, 4_000_000_000], [0.0, 1.0, 65536.0, 4e9]),
        sample!(KERF_FORMAT_I32, i32, [0, -1, 65536, -2_000_000_000], [0.0, -1.0, 65536.0, -2e9]),
        sample!(KERF_FORMAT_UNORM8, u8, [0, 51, 102, 255], [0.0, 0.2, 0.4, 1.0]),
        sample!(KERF_FORMAT_SNORM8, i8, [0, -127, 127, 1], [0.0, -1.0, 1.0, 1.0 / 127.0]),
        sample!(KERF_FORMAT_UNORM16, u16, [0, 13107, 26214, 65535], [0.0, 0.2, 0.4, 1.0]),
        sample!(KERF_FORMAT_SNORM16, i16, [0, -32767, 32767, 4681], [0.0, -1.0, 1.0, 1.0 / 7.0]),
        sample!(KERF_FORMAT_BGRA8, u8, [0, 51, 102, 255], [0.4, 0.2, 0.0, 1.0]),
    ]
}

fn with_custom(host: &Host, values: KerfStream) -> KerfMesh {
    let points = vec![Vec3::ZERO; values.count as usize];
    create(host, &desc_of(&[positions(&points), given(CUSTOM, values)]))
}

#[test]
fn every_format_round_trips_at_an_odd_address_and_stride() {
    let host = Host::default();
    for (format, element, meant) in samples() {
        let (count, stride) = (300, element.len() as u32 + 3);
        let bytes = [&[GAP], &element[..], &[GAP; 2]].concat().repeat(count as usize);
        let data = bytes[1..].as_ptr().cast();
        let mesh = with_custom(&host, KerfStream { data, count, stride, format, components: 4 });

        let mut floats = [[0f32; 4]; 300];
        ok(read(mesh, CUSTOM, 0, buffer(&mut floats, KERF_FORMAT_F32, 4)));
        assert!(floats == [meant; 300], "format {format} gave {:?}", floats[0]);

        let mut back = vec![GAP; bytes.len()];
        let data = back[1..].as_mut_ptr().cast();
        ok(read(
            mesh,
            CUSTOM,
            0,
            KerfBuffer { data, capacity: count, stride, format, components: 4 },
        ));
        assert!(back == bytes, "format {format}");
    }
}

#[test]
fn every_normalised_value_survives() {
    let host = Host::default();
    let words: Vec<u16> = (0..=u16::MAX).filter(|&word| word != 0x8000).collect();
    let bytes: Vec<u8> = (0..=u8::MAX).filter(|&byte| byte != 0x80).collect();
    fn check<T: Clone + Default + PartialEq>(host: &Host, values: &[T], format: KerfFormat) {
        let mut back = vec![T::default(); values.len()];
        let mesh = with_custom(host, stream(values, format, 1));
        ok(read(mesh, CUSTOM, 0, buffer(&mut back, format, 1)));
        assert!(back == values, "format {format}");
    }
    check(&host, &words, KERF_FORMAT_UNORM16);
    check(&host, &words, KERF_FORMAT_SNORM16);
    check(&host, &bytes, KERF_FORMAT_UNORM8);
    check(&host, &bytes, KERF_FORMAT_SNORM8);
}

#[test]
fn a_value_that_a_format_cannot_hold_becomes_the_nearest() {
    let host = Host::default();
    let mesh = with_custom(&host, stream(&[-1e9f32, 1.6, 1e9], KERF_FORMAT_F32, 1));
    for (format, expected) in [
        (KERF_FORMAT_F16, [0xFBFF, 0x3E66, 0x7BFF]),
        (KERF_FORMAT_U16, [0, 2, 0xFFFF]),
        (KERF_FORMAT_I16, [0x8000, 2, 0x7FFF]),
        (KERF_FORMAT_UNORM16, [0, 0xFFFF, 0xFFFF]),
        (KERF_FORMAT_SNORM16, [0x8001, 0x7FFF, 0x7FFF]),
    ] {
        let mut words = [0u16; 3];
        ok(read(mesh, CUSTOM, 0, buffer(&mut words, format, 1)));
        assert_eq!(words, expected, "format {format}");
    }
}

#[test]
fn all_thirty_attributes_round_trip_together() {
    let host = Host::default();
    let one = |attribute, components| KerfVertexAttribute { attribute, set: 0, components };
    let sets = |attribute| {
        (0..8).map(move |set| KerfVertexAttribute { attribute, set, components: 1 + set % 4 })
    };
    let mut all = vec![one(KERF_ATTRIBUTE_POSITION, 3), one(KERF_ATTRIBUTE_NORMAL, 3)];
    all.extend([one(KERF_ATTRIBUTE_TANGENT, 4), one(KERF_ATTRIBUTE_COLOR, 4)]);
    all.extend(sets(KERF_ATTRIBUTE_UV));
    all.extend([one(KERF_ATTRIBUTE_JOINTS, 8), one(KERF_ATTRIBUTE_WEIGHTS, 8)]);
    all.extend(sets(CUSTOM).chain(sets(KERF_ATTRIBUTE_LABEL)));

    let numbers = |(first, kind): (u32, &KerfVertexAttribute)| -> Vec<[u32; 8]> {
        let value = |vertex: u32, part: u32| {
            if part < kind.components { first * 100 + vertex * 8 + part } else { 0 }
        };
        (0..3).map(|vertex| std::array::from_fn(|part| value(vertex, part as u32))).collect()
    };
    let values: Vec<_> = (0..).zip(&all).map(numbers).collect();
    let streams: Vec<_> = (all.iter().zip(&values).rev())
        .map(|(&KerfVertexAttribute { attribute, set, components }, values)| KerfVertexStream {
            attribute,
            set,
            stream: stream(values, KERF_FORMAT_U32, components),
        })
        .collect();
    let mesh = create(&host, &desc_of(&streams));
    assert_eq!(
        list(|to, room, count| unsafe { kerf_mesh_get_attributes(mesh, to, room, 0, count) }),
        all
    );

    let mut back = vec![vec![[0u32; 8]; 3]; 30];
    let buffers: Vec<_> = (all.iter().zip(&mut back))
        .map(|(&KerfVertexAttribute { attribute, set, components }, room)| KerfVertexBuffer {
            attribute,
            set,
            buffer: buffer(room, KERF_FORMAT_U32, components),
        })
        .collect();
    ok(unsafe { kerf_mesh_read_vertices(mesh, buffers.as_ptr(), 30) });
    assert_eq!(back, values);
}

#[test]
fn labels_keep_every_bit_and_whole_numbers_are_never_narrowed() {
    let host = Host::default();
    let (label, joint) = (KERF_ATTRIBUTE_LABEL, KERF_ATTRIBUTE_JOINTS);
    let (labels, joints) = ([0x7FA0_0001u32, u32::MAX, 16_777_217], [0u16, 255, 256]);
    let streams = [
        positions(&TRIANGLE),
        given(label, stream(&labels, KERF_FORMAT_U32, 1)),
        KerfVertexStream { set: 1, ..given(label, stream(&[-128i8, 0, 127], KERF_FORMAT_I8, 1)) },
        given(joint, stream(&joints, KERF_FORMAT_U16, 1)),
        given(KERF_ATTRIBUTE_WEIGHTS, stream(&[1f32; 3], KERF_FORMAT_F32, 1)),
    ];
    let mesh = create(&host, &desc_of(&streams));
    let (mut wide, mut signed) = ([0u32; 3], [0i16; 3]);
    ok(read(mesh, label, 0, buffer(&mut wide, KERF_FORMAT_U32, 1)));
    ok(read(mesh, label, 1, buffer(&mut signed, KERF_FORMAT_I16, 1)));
    assert_eq!((wide, signed), (labels, [-128, 0, 127]));
    refused(read(mesh, label, 0, buffer(&mut wide, KERF_FORMAT_U16, 1)), INVALID, "does not fit");
    refused(read(mesh, label, 0, buffer(&mut wide, KERF_FORMAT_F32, 1)), INVALID, "integer format");
    refused(read(mesh, joint, 0, buffer(&mut wide, KERF_FORMAT_U8, 1)), INVALID, "up to 256");
}
