/* Streams, for host code. The prelude has printf(). */
#pragma once

#define EOF (-1)

extern "C" {
typedef struct kb_file FILE;
extern FILE *stdin, *stdout, *stderr;
enum { SEEK_SET, SEEK_CUR, SEEK_END };

FILE *fopen(const char *path, const char *mode);
int fclose(FILE *file);
int fflush(FILE *file);
int feof(FILE *file);
int fseek(FILE *file, long offset, int from);
long ftell(FILE *file);
void rewind(FILE *file);
size_t fread(void *items, size_t size, size_t count, FILE *file);
size_t fwrite(const void *items, size_t size, size_t count, FILE *file);
int fprintf(FILE *file, const char *format, ...);
int sprintf(char *text, const char *format, ...);
int snprintf(char *text, size_t size, const char *format, ...);
int scanf(const char *format, ...);
int fscanf(FILE *file, const char *format, ...);
int sscanf(const char *text, const char *format, ...);
char *fgets(char *text, int size, FILE *file);
int fgetc(FILE *file);
int fputc(int c, FILE *file);
int fputs(const char *text, FILE *file);
int getchar();
int putchar(int c);
int puts(const char *text);
void perror(const char *text);
}
