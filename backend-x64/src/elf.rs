//! Wraps the code and data of a module in an ELF executable.
//!
//! A segment's offset in the file must match its address within a page. The code's address is
//! chosen to suit, but the data's is given, so it comes last, after the file's only padding.

use crate::link::{FILE_ADDRESS, IMAGE_ADDRESS, Image};
use aotc_ir::low::Module;
use object::write::elf::{FileHeader, ProgramHeader, SectionHeader, Sym, Writer};
use object::{Endianness, elf};

const PAGE_BYTES: usize = 4096;

pub fn write(module: &Module, image: &Image) -> Vec<u8> {
    let data = &module.data[..module.data.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let memory_bytes = u64::from(module.memory_end - module.data_start);
    // A string table cannot hold a zero byte, which a JavaScript name can.
    let names: Vec<String> = image.symbols.iter().map(|symbol| symbol.name.replace('\0', "\\0")).collect();

    let mut file = Vec::new();
    let mut writer = Writer::new(Endianness::Little, true, &mut file);
    writer.reserve_file_header();
    writer.reserve_program_headers(2 + u32::from(memory_bytes > 0));
    let text_offset = (IMAGE_ADDRESS - FILE_ADDRESS) as usize;
    writer.reserve_until(text_offset);
    writer.reserve(image.bytes.len(), 1);
    let text_name = writer.add_section_name(b".text");
    let text = writer.reserve_section_index();
    let name_ids: Vec<_> = names.iter().map(|name| writer.add_string(name.as_bytes())).collect();
    for _ in &image.symbols {
        writer.reserve_symbol_index(Some(text));
    }
    writer.reserve_symtab_section_index();
    writer.reserve_symtab();
    writer.reserve_strtab_section_index();
    writer.reserve_strtab();
    writer.reserve_shstrtab_section_index();
    writer.reserve_shstrtab();
    writer.reserve_section_headers();
    let data_offset = if data.is_empty() { 0 } else { writer.reserve(data.len(), PAGE_BYTES) };

    let header = FileHeader {
        os_abi: elf::ELFOSABI_NONE,
        abi_version: 0,
        e_type: elf::ET_EXEC,
        e_machine: elf::EM_X86_64,
        e_entry: IMAGE_ADDRESS,
        e_flags: 0,
    };
    writer.write_file_header(&header).expect("a vector grows as needed");
    writer.write_align_program_headers();
    let mut segment = |p_type, p_flags, offset: usize, address, file_bytes: usize, p_memsz| {
        let (p_offset, p_filesz, p_align) = (offset as u64, file_bytes as u64, PAGE_BYTES as u64);
        let (p_vaddr, p_paddr) = (address, address);
        let header = ProgramHeader { p_type, p_flags, p_offset, p_vaddr, p_paddr, p_filesz, p_memsz, p_align };
        writer.write_program_header(&header);
    };
    if memory_bytes > 0 {
        segment(elf::PT_LOAD, elf::PF_R | elf::PF_W, data_offset, module.data_start.into(), data.len(), memory_bytes);
    }
    let text_end = text_offset + image.bytes.len();
    segment(elf::PT_LOAD, elf::PF_R | elf::PF_X, 0, FILE_ADDRESS, text_end, text_end as u64);
    segment(elf::PT_GNU_STACK, elf::PF_R | elf::PF_W, 0, 0, 0, 0);

    writer.pad_until(text_offset);
    writer.write(&image.bytes);
    writer.write_null_symbol();
    for (symbol, name) in image.symbols.iter().zip(name_ids) {
        writer.write_symbol(&Sym {
            name: Some(name),
            section: Some(text),
            st_info: elf::STB_LOCAL << 4 | elf::STT_FUNC,
            st_other: elf::STV_DEFAULT,
            st_shndx: 0,
            st_value: IMAGE_ADDRESS + symbol.offset as u64,
            st_size: symbol.size as u64,
        });
    }
    writer.write_strtab();
    writer.write_shstrtab();
    writer.write_null_section_header();
    writer.write_section_header(&SectionHeader {
        name: Some(text_name),
        sh_type: elf::SHT_PROGBITS,
        sh_flags: (elf::SHF_ALLOC | elf::SHF_EXECINSTR).into(),
        sh_addr: IMAGE_ADDRESS,
        sh_offset: text_offset as u64,
        sh_size: image.bytes.len() as u64,
        sh_link: 0,
        sh_info: 0,
        sh_addralign: 16,
        sh_entsize: 0,
    });
    writer.write_symtab_section_header(1 + image.symbols.len() as u32);
    writer.write_strtab_section_header();
    writer.write_shstrtab_section_header();
    if !data.is_empty() {
        writer.pad_until(data_offset);
        writer.write(data);
    }
    file
}
