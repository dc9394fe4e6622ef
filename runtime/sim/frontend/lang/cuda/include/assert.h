/* Like any assert.h, this looks at NDEBUG each time that it is included. */
#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __kb_assert_fail(#__VA_ARGS__))
#endif
