/* As on a discrete GPU, a map is a read into host memory, and an unmap a write back. */
#include <string.h>
#include <sys/mman.h>

#include "compat/opencl/commands.h"

static cl_mem *mirrored;
static size_t mirrored_count;
static uint64_t last_map_to_write; /* its call's number */

bool icd_is_mapping_to_write(void)
{
    return last_map_to_write == icd_call_number();
}

static cl_int make_mirror(cl_mem root)
{
    void *mirror = mmap(NULL, root->size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mirror == MAP_FAILED)
        return icd_refuse(CL_MAP_FAILURE, "this machine has no memory for %zu bytes", root->size);
    root->mirror = mirror;
    ICD_APPEND(mirrored, mirrored_count, root);
    return CL_SUCCESS;
}

void icd_free_mirror(cl_mem root)
{
    for (size_t i = 0; root->mirror && i < mirrored_count; i++)
        if (mirrored[i] == root)
            mirrored[i] = mirrored[--mirrored_count];
    if (root->mirror)
        munmap(root->mirror, root->size);
}

cl_mem icd_mirror_owner(const void *host)
{
    for (size_t i = 0; i < mirrored_count; i++)
        if ((uintptr_t)host - (uintptr_t)mirrored[i]->mirror < mirrored[i]->size)
            return mirrored[i];
    return NULL;
}

void icd_report_if_mapped(cl_mem buffer, size_t offset, size_t size)
{
    size_t start = buffer->origin + offset;
    for (size_t i = 0; i < buffer->root->mapping_count; i++) {
        const icd_mapping *mapping = &buffer->root->mappings[i];
        if (mapping->is_for_writing && mapping->offset < start + size &&
            start < mapping->offset + mapping->size)
            ICD_FAULT(CL_SUCCESS, KB_CAUSE_STILL_MAPPED,
                      .other_line = icd_source_line(mapping->site));
    }
}

static cl_int check_map(cl_mem buffer, cl_ulong flags, size_t offset, size_t size)
{
    if (flags & ~(cl_ulong)(CL_MAP_READ | CL_MAP_WRITE) && flags != CL_MAP_WRITE_INVALIDATE_REGION)
        return icd_refuse(CL_INVALID_VALUE, "the flags must be CL_MAP_READ, CL_MAP_WRITE, both, or "
                                            "CL_MAP_WRITE_INVALIDATE_REGION alone");
    if (size == 0)
        return icd_refuse(CL_INVALID_VALUE, "the size is 0");
    ICD_TRY(icd_check_range(buffer, KB_MAPS, offset, size));
    return icd_check_host_access(buffer, flags & CL_MAP_READ, flags & ~(cl_ulong)CL_MAP_READ);
}

static cl_int map(cl_command_queue queue, cl_mem buffer, bool blocks, cl_ulong flags, size_t offset,
                  size_t size, const icd_events *events, char **out)
{
    ICD_TRY(icd_check(ICD_QUEUE, queue));
    ICD_TRY(icd_check_in(queue->object.context, ICD_BUFFER, buffer));
    ICD_TRY(check_map(buffer, flags, offset, size));
    cl_mem root = buffer->root;
    if (!root->mirror)
        ICD_TRY(make_mirror(root));
    icd_use_host_array(buffer, false);
    *out = (root->host ? root->host : root->mirror) + buffer->origin + offset;
    last_map_to_write = flags == CL_MAP_READ ? 0 : icd_call_number();
    icd_work *work =
        flags == CL_MAP_WRITE_INVALIDATE_REGION
            ? NULL
            : icd_copy_work((icd_side){buffer, NULL, offset}, (icd_side){NULL, *out}, size);
    ICD_TRY(icd_enqueue(queue, CL_COMMAND_MAP_BUFFER, work, events, blocks));
    *KB_PUSH(root->mappings, root->mapping_count) = (icd_mapping){
        *out, buffer->origin + offset, size, flags != CL_MAP_READ, buffer, icd_here()};
    icd_note_use(&(icd_footprint){.input_count = flags & CL_MAP_READ, .inputs = {buffer}});
    return CL_SUCCESS;
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_uint blocks, cl_ulong flags,
                         size_t offset, size_t size, ICD_EVENTS, cl_int *code)
{
    ICD_ENTER;
    char *address = NULL;
    return icd_result(map(queue, buffer, blocks, flags, offset, size, ICD_THESE_EVENTS, &address),
                      &address, code);
}

static icd_mapping *find_mapping(cl_mem buffer, const void *address)
{
    for (size_t i = buffer->root->mapping_count; i-- > 0;) {
        icd_mapping *mapping = &buffer->root->mappings[i];
        if (mapping->address == address && mapping->through == buffer)
            return mapping;
    }
    return NULL;
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void *address, ICD_EVENTS)
{
    ICD_ENTER;
    ICD_TRY(icd_check(ICD_QUEUE, queue));
    ICD_TRY(icd_check_in(queue->object.context, ICD_BUFFER, buffer));
    cl_mem root = buffer->root;
    icd_mapping *mapping = find_mapping(buffer, address);
    if (!mapping)
        return icd_refuse(CL_INVALID_VALUE, "%p is not where this buffer is mapped", address);
    bool writes = mapping->is_for_writing;
    /* The program may free its own array before the unmap has ended. */
    char *source = root->mirror + mapping->offset;
    if (writes && root->host && kb_is_host_memory(address, mapping->size))
        memcpy(source, address, mapping->size);
    icd_work *work = writes ? icd_copy_work((icd_side){NULL, source},
                                            (icd_side){root, NULL, mapping->offset}, mapping->size)
                            : NULL;
    if (work)
        work->uses_program_memory = false;
    ICD_TRY(icd_enqueue(queue, CL_COMMAND_UNMAP_MEM_OBJECT, work, ICD_THESE_EVENTS, false));
    *mapping = root->mappings[--root->mapping_count];
    icd_note_use(&(icd_footprint){.output_count = writes, .outputs = {buffer}});
    return CL_SUCCESS;
}
