/* Links the object file that LLVM has just written. It refers only to its own constants, by
 * relative addresses, so this takes a few kinds of relocation and no linker or dlopen(). */
#include <elf.h>
#include <string.h>

#include "sim/native/compiler/compiler.h"

static void set_field(uint32_t *word, unsigned first, unsigned count, int64_t number)
{
    uint32_t mask = (uint32_t)(((uint64_t)1 << count) - 1) << first;
    *word = (*word & ~mask) | ((uint32_t)number << first & mask);
}

static bool relocate_x86(uint32_t type, uint32_t *word, int64_t place, int64_t target)
{
    *word = (uint32_t)(target - place);
    return type == R_X86_64_PC32 || type == R_X86_64_PLT32;
}

static bool relocate_arm(uint32_t type, uint32_t *word, int64_t place, int64_t target)
{
    static const uint32_t by_log_size[] = {
        R_AARCH64_LDST8_ABS_LO12_NC, R_AARCH64_LDST16_ABS_LO12_NC, R_AARCH64_LDST32_ABS_LO12_NC,
        R_AARCH64_LDST64_ABS_LO12_NC, R_AARCH64_LDST128_ABS_LO12_NC};
    int64_t pages = (target >> 12) - (place >> 12);
    if (type == R_AARCH64_ADR_PREL_PG_HI21) {
        set_field(word, 29, 2, pages);
        set_field(word, 5, 19, pages >> 2);
        return true;
    }
    if (type == R_AARCH64_PREL32) {
        *word = (uint32_t)(target - place);
        return true;
    }
    for (unsigned log = 0; log < KB_COUNT(by_log_size); log++)
        if (type == by_log_size[log] || type == R_AARCH64_ADD_ABS_LO12_NC) {
            set_field(word, 10, 12, (target & 0xFFF) >> log);
            return true;
        }
    return false;
}

static bool relocate(const char *object, const Elf64_Shdr *sections, const Elf64_Shdr *list,
                     const size_t *places, char *code)
{
    const Elf64_Shdr *table = &sections[list->sh_link];
    const Elf64_Rela *entries = (const void *)(object + list->sh_offset);
    bool is_arm = ((const Elf64_Ehdr *)(const void *)object)->e_machine == EM_AARCH64;
    for (size_t i = 0; i < list->sh_size / sizeof *entries; i++) {
        const Elf64_Sym *symbol = (const Elf64_Sym *)(const void *)(object + table->sh_offset) +
                                  ELF64_R_SYM(entries[i].r_info);
        if (symbol->st_shndx == SHN_UNDEF || symbol->st_shndx >= SHN_LORESERVE) {
            kb_fail(KB_UNSUPPORTED, "it calls %s",
                    object + sections[table->sh_link].sh_offset + symbol->st_name);
            return false;
        }
        int64_t place = (int64_t)(places[list->sh_info] + entries[i].r_offset);
        int64_t target =
            (int64_t)(places[symbol->st_shndx] + symbol->st_value) + entries[i].r_addend;
        uint32_t type = ELF64_R_TYPE(entries[i].r_info), word = 0;
        memcpy(&word, code + place, sizeof word);
        if (!(is_arm ? relocate_arm : relocate_x86)(type, &word, place, target)) {
            kb_fail(KB_UNSUPPORTED, "it needs a relocation of type %u", type);
            return false;
        }
        memcpy(code + place, &word, sizeof word);
    }
    return true;
}

static bool is_loaded(const Elf64_Shdr *section)
{
    return section->sh_type == SHT_PROGBITS && (section->sh_flags & SHF_ALLOC);
}

bool native_link(const char *object, kb_text *code, uint32_t *entry)
{
    const Elf64_Ehdr *file = (const void *)object;
    const Elf64_Shdr *sections = (const void *)(object + file->e_shoff);
    size_t *places = kb_alloc(file->e_shnum, sizeof *places);
    for (size_t i = 0; i < file->e_shnum; i++) {
        if (!is_loaded(&sections[i]))
            continue;
        while (code->length % KB_MAX(sections[i].sh_addralign, 1) != 0)
            kb_text_append(code, "", 1);
        places[i] = code->length;
        kb_text_append(code, object + sections[i].sh_offset, sections[i].sh_size);
        if (sections[i].sh_flags & SHF_EXECINSTR)
            *entry = (uint32_t)places[i];
    }
    bool ok = true;
    for (size_t i = 0; ok && i < file->e_shnum; i++)
        if (sections[i].sh_type == SHT_RELA && is_loaded(&sections[sections[i].sh_info]))
            ok = relocate(object, sections, &sections[i], places, code->data);
    free(places);
    return ok;
}
