//! Joins Mach-O files into one that serves each of their CPUs, as `lipo` does.

use crate::shell::Outcome;
use object::macho::{FAT_MAGIC, FatArch32, FatHeader, MachHeader64};
use object::read::macho::MachHeader;
use object::{BigEndian, LittleEndian, U32, bytes_of};

const ALIGNMENT_BITS: u32 = 14;

pub fn universal(slices: &[Vec<u8>]) -> Outcome<Vec<u8>> {
    let word = |number: usize| U32::new(BigEndian, number as u32);
    let header = FatHeader { magic: U32::new(BigEndian, FAT_MAGIC), nfat_arch: word(slices.len()) };
    let mut table = bytes_of(&header).to_vec();
    let mut file = vec![0; table.len() + size_of::<FatArch32>() * slices.len()];
    for slice in slices {
        let own = MachHeader64::<LittleEndian>::parse(&slice[..], 0)
            .map_err(|error| format!("a macOS library is no 64-bit Mach-O file: {error}"))?;
        file.resize(file.len().next_multiple_of(1 << ALIGNMENT_BITS), 0);
        table.extend(bytes_of(&FatArch32 {
            cputype: U32::new(BigEndian, own.cputype(LittleEndian)),
            cpusubtype: U32::new(BigEndian, own.cpusubtype(LittleEndian)),
            offset: word(file.len()),
            size: word(slice.len()),
            align: U32::new(BigEndian, ALIGNMENT_BITS),
        }));
        file.extend(slice);
    }
    file.splice(..table.len(), table);
    Ok(file)
}
