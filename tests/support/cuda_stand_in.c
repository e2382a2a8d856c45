/* The calls that ONNX Runtime needs an answer from. The device's memory is the host's. See cuda_stand_in.py. */
#include <stdlib.h>
#include <string.h>

int cudaGetDeviceCount(int *count) { *count = 1; return 0; }
int cudaGetDevice(int *device) { *device = 0; return 0; }

/* The start of CUDA 13's cudaDeviceProp, with an A100's values. */
struct properties {
    char names[288];
    size_t memory, shared_memory;
    int registers, warp;
    size_t pitch;
    int threads, block[3], grid[3];
    size_t constant_memory;
    int major, minor;
    size_t alignments[2];
    int processors;
};

int cudaGetDeviceProperties(struct properties *device) {
    *device = (struct properties){
        "stand-in", 40UL << 30, 48 << 10, 65536, 32, 0x7fffffff, 1024, {1024, 1024, 64}, {0x7fffffff, 65535, 65535},
        65536, 8, 0, {512, 32}, 108,
    };
    return 0;
}

int cudaMalloc(void **memory, size_t size) { *memory = calloc(1, size); return 0; }
int cudaMallocHost(void **memory, size_t size) { return cudaMalloc(memory, size); }
int cudaFree(void *memory) { free(memory); return 0; }
int cudaFreeHost(void *memory) { return cudaFree(memory); }
int cudaMemcpy(void *to, const void *from, size_t size) { memmove(to, from, size); return 0; }
int cudaMemcpyAsync(void *to, const void *from, size_t size) { return cudaMemcpy(to, from, size); }

/* A GRU copies its weights to cuDNN as it is opened. It is told that they are empty. */
int cudnnCreate(void **handle) { *handle = handle; return 0; }
int cudnnDropoutGetStatesSize(void *handle, size_t *size) { *size = 0; return 0; }
int cudnnGetTensorNdDescriptor(void *tensor, int most, int *type, int *rank, int *sizes, int *strides) {
    *rank = 3;
    memcpy(sizes, (int[]){0, 1, 1}, sizeof(int[3]));
    memcpy(strides, (int[]){0, 1, 1}, sizeof(int[3]));
    return 0;
}
