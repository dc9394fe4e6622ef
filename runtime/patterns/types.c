#include "base/base.h"
#include "patterns/recipe.h"

#define NAMED(name) name, "#define element " name

static const kb_type_info types[] = {
    [KB_FLOAT] = {NAMED("float"), 4, true, 0, 0, "-INFINITY", "INFINITY", KB_FLOAT},
    [KB_DOUBLE] = {NAMED("double"), 8, true, 0, 0, "-INFINITY", "INFINITY", KB_DOUBLE},
    [KB_INT] = {NAMED("int"), 4, false, -0x1p31, 0x1p31, "INT_MIN", "INT_MAX", KB_LONG},
    [KB_UINT] = {NAMED("uint"), 4, false, 0, 0x1p32, "0", "UINT_MAX", KB_ULONG},
    [KB_LONG] = {NAMED("long"), 8, false, -0x1p63, 0x1p63, "LONG_MIN", "LONG_MAX", KB_LONG},
    [KB_ULONG] = {NAMED("ulong"), 8, false, 0, 0x1p64, "0", "ULONG_MAX", KB_ULONG},
    [KB_UCHAR] = {NAMED("uchar"), 1, false, 0, 0x1p8, "0", "UCHAR_MAX", KB_ULONG},
};

const kb_type_info *kb_type_describe(kb_type type)
{
    return (size_t)type < KB_COUNT(types) ? &types[type] : NULL;
}

size_t kb_type_size(kb_type type)
{
    return kb_type_describe(type) ? types[type].size : 0;
}

kb_status kb_check_type(const kb_device *dev, kb_type type)
{
    const kb_device_info *info = kb_device_describe(dev);
    if (!info->languages)
        return kb_fail(KB_INVALID, "the device is NULL or closed; get one from kb_device_open");
    if (!kb_type_describe(type))
        return kb_fail(KB_INVALID, "%d is no kb_type; use KB_FLOAT, KB_INT or the like", (int)type);
    if (type == KB_DOUBLE && !info->has_double)
        return kb_fail(KB_UNSUPPORTED, "%s has no double precision; use KB_FLOAT", info->name);
    return KB_OK;
}
