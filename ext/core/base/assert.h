/* HB_ASSERT states what the caller must have made sure of. It never checks users' input.
 *
 * The sanitizer and fuzz builds define HB_CHECKED, and there a false one aborts. In any other build
 * it compiles to nothing, whether or not NDEBUG is set. */
#ifndef HB_CORE_ASSERT_H
#define HB_CORE_ASSERT_H

#ifdef HB_CHECKED
#undef NDEBUG
#include <assert.h>
#define HB_ASSERT(condition) assert(condition)
#else
#define HB_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
