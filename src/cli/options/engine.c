#include "cli/options/engine.h"

#include "cli/options/device.h"
#include "cli/options/values.h"
#include "cli/output/message.h"

nq_engine parse_engine_name(const char *text) {
    const char *engine_names[NQ_ENGINE_BITMASK + 2] = {};
    for (nq_engine engine = 0; engine <= NQ_ENGINE_BITMASK; engine++)
        engine_names[engine] = nq_engine_name(engine);
    return (nq_engine)parse_choice("--engine", text, engine_names);
}

nq_options parse_engine_options(const Arguments *arguments) {
    const char *isa_names[NQ_ISA_PORTABLE + 2] = {};
    for (nq_isa isa = 0; isa <= NQ_ISA_PORTABLE; isa++)
        isa_names[isa] = nq_isa_name(isa);

    const char *engine_text = get_option_value(arguments, OPTION_ENGINE);
    const char *memory_text = get_option_value(arguments, OPTION_MEMORY);
    nq_options options = {
        .engine = engine_text ? parse_engine_name(engine_text) : NQ_ENGINE_AUTO,
        .isa = (nq_isa)parse_choice_option(arguments, OPTION_ISA, isa_names),
        .threads = (uint32_t)parse_integer_option(arguments, OPTION_THREADS, 1, NQ_MAX_THREADS, 0),
        .memory_bytes = memory_text ? parse_byte_count("--memory", memory_text) : 0,
    };
    if (!nq_isa_available(options.isa))
        die_usage("this CPU does not support --isa %s; '" PROGRAM_NAME
                  " --version' lists the supported instruction sets",
                  nq_isa_name(options.isa));
    parse_device_option(arguments, &options);
    return options;
}
