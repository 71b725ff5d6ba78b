/* The numbers come from the core's .flags file. There is no heap: the stack has all the RAM that is left. */
MEMORY {
    flash (rx) : ORIGIN = flash_start, LENGTH = flash_bytes
    ram (rw)   : ORIGIN = ram_start, LENGTH = ram_bytes
}

ENTRY(reset)
stack_end = ORIGIN(ram) + LENGTH(ram);

SECTIONS {
    .text : {
        KEEP(*(.start)) /* RISC-V starts with code */
        LONG(stack_end) /* a Cortex-M starts with its stack pointer */
        KEEP(*(.vectors))
        *(.text*)
    } > flash
    .rodata : { *(.rodata* .srodata*) } > flash
    .init_array : ALIGN(4) {
        constructors_start = .;
        KEEP(*(SORT(.init_array.*) .init_array))
        constructors_end = .;
    } > flash
    .data : ALIGN(4) {
        data_start = .;
        *(.data* .sdata*)
        . = ALIGN(4);
        data_end = .;
    } > ram AT > flash
    data_source = LOADADDR(.data);
    .bss (NOLOAD) : ALIGN(4) {
        bss_start = .;
        *(.bss* .sbss* COMMON)
        . = ALIGN(4);
        bss_end = .;
    } > ram
    /DISCARD/ : { *(.ARM.exidx* .eh_frame) }
}
