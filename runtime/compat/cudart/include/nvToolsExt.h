/* NVTX names ranges for NVIDIA's profilers. As on a GPU that none is watching, it does nothing. */
#ifndef KB_NV_TOOLS_EXT_H
#define KB_NV_TOOLS_EXT_H

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

/* clang-format off */
typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;
typedef enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII, NVTX_MESSAGE_TYPE_UNICODE, NVTX_MESSAGE_TYPE_REGISTERED } nvtxMessageType_t;
typedef enum {
    NVTX_PAYLOAD_UNKNOWN, NVTX_PAYLOAD_TYPE_UNSIGNED_INT64, NVTX_PAYLOAD_TYPE_INT64, NVTX_PAYLOAD_TYPE_DOUBLE,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32, NVTX_PAYLOAD_TYPE_INT32, NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;
typedef union { const char *ascii; const wchar_t *unicode; nvtxStringHandle_t registered; } nvtxMessageValue_t;

typedef struct {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union { uint64_t ullValue; int64_t llValue; double dValue; uint32_t uiValue; int32_t iValue; float fValue; } payload;
    int32_t messageType;
    nvtxMessageValue_t message;
} nvtxEventAttributes_t;

#define KB_NVTX(result, value, name, ...) static inline result name(__VA_ARGS__) { return value; }
#define KB_NVTX_EVENTS(result, value, name) \
    KB_NVTX(result, value, nvtx##name##A, const char *text) \
    KB_NVTX(result, value, nvtx##name##W, const wchar_t *text) \
    KB_NVTX(result, value, nvtx##name##Ex, const nvtxEventAttributes_t *event) \
    KB_NVTX(result, value, nvtxDomain##name##Ex, nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event)
#define KB_NVTX_NAMES(result, value, name, ...) \
    KB_NVTX(result, value, name##A, __VA_ARGS__, const char *text) \
    KB_NVTX(result, value, name##W, __VA_ARGS__, const wchar_t *text)

KB_NVTX_EVENTS(void, , Mark)
KB_NVTX_EVENTS(int, NVTX_NO_PUSH_POP_TRACKING, RangePush)
KB_NVTX_EVENTS(nvtxRangeId_t, 0, RangeStart)
KB_NVTX(int, NVTX_NO_PUSH_POP_TRACKING, nvtxRangePop, void)
KB_NVTX(int, NVTX_NO_PUSH_POP_TRACKING, nvtxDomainRangePop, nvtxDomainHandle_t domain)
KB_NVTX(void, , nvtxRangeEnd, nvtxRangeId_t range)
KB_NVTX(void, , nvtxDomainRangeEnd, nvtxDomainHandle_t domain, nvtxRangeId_t range)
KB_NVTX(void, , nvtxInitialize, const void *reserved)
KB_NVTX(nvtxDomainHandle_t, 0, nvtxDomainCreateA, const char *text)
KB_NVTX(nvtxDomainHandle_t, 0, nvtxDomainCreateW, const wchar_t *text)
KB_NVTX(void, , nvtxDomainDestroy, nvtxDomainHandle_t domain)
KB_NVTX_NAMES(nvtxStringHandle_t, 0, nvtxDomainRegisterString, nvtxDomainHandle_t domain)
KB_NVTX_NAMES(void, , nvtxDomainNameCategory, nvtxDomainHandle_t domain, uint32_t category)
KB_NVTX_NAMES(void, , nvtxNameCategory, uint32_t category)
KB_NVTX_NAMES(void, , nvtxNameOsThread, uint32_t thread)
KB_NVTX_NAMES(void, , nvtxNameCudaDevice, int device)
KB_NVTX_NAMES(void, , nvtxNameCudaStream, const void *stream)
KB_NVTX_NAMES(void, , nvtxNameCudaEvent, const void *event)
/* clang-format on */

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA
#define nvtxDomainNameCategory nvtxDomainNameCategoryA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA

#endif
