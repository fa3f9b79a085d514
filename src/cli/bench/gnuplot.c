#include "cli/bench/gnuplot.h"

#include "cli/output/message.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *get_image_format(const char *image_path) {
    const char *suffix = strrchr(image_path, '.');
    if (suffix && strcasecmp(suffix, ".svg") == 0)
        return "svg";
    if (suffix && strcasecmp(suffix, ".png") == 0)
        return "png";
    die_usage("--plot must be a file name that ends in .svg or .png, not '%s'", image_path);
}

[[noreturn]] static void die_of_write_error(const char *path, int error_number) {
    die(EXIT_FAILURE, "cannot write '%s': %s", path, strerror(error_number));
}

/* Creates no file, so that an interrupted benchmark leaves none. */
static void require_writable_file(const char *path) {
    struct stat file;
    if (stat(path, &file) == 0 && S_ISDIR(file.st_mode))
        die_of_write_error(path, EISDIR);
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    if (access(path, W_OK) != 0 && (errno != ENOENT || access(dirname(copy), W_OK) != 0))
        die_of_write_error(path, errno);
}

static FILE *create_temp_file() {
    FILE *stream = tmpfile();
    if (!stream)
        die(EXIT_FAILURE, "cannot create a temporary file: %s", strerror(errno));
    return stream;
}

static void rewind_temp_file(FILE *stream) {
    if (fflush(stream) != 0 || ferror(stream) || lseek(fileno(stream), 0, SEEK_SET) != 0)
        die(EXIT_FAILURE, "cannot write a temporary file: %s", strerror(errno));
}

/* Closes `script`, and returns a temporary file with gnuplot's output. */
static FILE *run_gnuplot(FILE *script) {
    FILE *output = create_temp_file();
    rewind_temp_file(script);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(script), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    signal(SIGCHLD, SIG_DFL); /* if the parent ignores it, waitpid gets no status */
    char *const argv[] = {"gnuplot", "--default-settings", nullptr};
    pid_t pid;
    const int error_number = posix_spawnp(&pid, argv[0], &actions, nullptr, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    fclose(script);
    if (error_number)
        die(EXIT_FAILURE, "--plot needs gnuplot, which cannot be run: %s", strerror(error_number));
    int status;
    if (waitpid(pid, &status, 0) != pid || status != 0)
        die(EXIT_FAILURE, "gnuplot failed");
    rewind_temp_file(output);
    return output;
}

void check_plot_requirements(const char *image_path) {
    FILE *script = begin_plot_script(image_path);
    require_writable_file(image_path);
    fclose(run_gnuplot(script));
}

FILE *begin_plot_script(const char *image_path) {
    const char *format = get_image_format(image_path);
    FILE *script = create_temp_file();
    fprintf(script, "image_format = \"%s\"\n", format);
    return script;
}

/* The image is copied so that a failure of gnuplot keeps an existing file, and because gnuplot
 * ignores write errors. */
void run_plot_script(FILE *script, const char *image_path) {
    FILE *output = run_gnuplot(script);
    FILE *image = fopen(image_path, "w");
    if (!image)
        die_of_write_error(image_path, errno);
    for (int byte; (byte = getc(output)) != EOF;)
        putc(byte, image);
    if (ferror(output) || ferror(image) || fclose(image) != 0)
        die_of_write_error(image_path, errno);
    fclose(output);
}
