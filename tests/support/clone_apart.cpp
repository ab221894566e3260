// ThreadSanitizer takes every clone() for a fork, and stops when QProcess shares its memory with the child instead.
// The preset tsan links this in the place of clone().
#include <sched.h>

// NOLINTBEGIN(readability-identifier-naming): the sanitizer's name.
extern "C" {

int __interceptor_clone(int (*start)(void*), void* stack, int flags, void* argument, int* descriptor, void*, int*);

int cloneApart(int (*start)(void*), void* stack, int flags, void* argument, int* descriptor) {
  return __interceptor_clone(start, stack, flags & ~(CLONE_VM | CLONE_VFORK), argument, descriptor, nullptr, nullptr);
}
}
// NOLINTEND(readability-identifier-naming)
