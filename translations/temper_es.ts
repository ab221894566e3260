<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="es_ES">
<context>
    <name>FileDialogs</name>
    <message>
        <source>Open Model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Models, configurations and recorded spaces (*.onnx *.json *.csv *.tsv *.gz)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open NPU</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>NPU descriptions (*.json)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open Scenario</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Scenarios (*.json)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open Project</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Temper projects (*.temper)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose a Folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save as Picture</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save as CSV</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>GraphLayout</name>
    <message>
        <source>Drawing a graph needs Graphviz. Install the package graphviz.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Graphviz cannot lay out this graph. Try it folded. %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>GraphScene</name>
    <message>
        <source>Layer ×%1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Double-click to open</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Grids</name>
    <message>
        <source>Kernel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Identical kernels are listed once</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Gain</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The speed-up over the baseline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The speed-up over the default schedule</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its share of the model&apos;s time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its share of the model&apos;s arithmetic</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Calls</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In one forward pass</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of all its calls in one forward pass</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Inside the model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Share</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of the time of one forward pass</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Change</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of its time, from the baseline&apos;s</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Busy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The share of its time for which the arrays work</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>DRAM</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Read and written</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Row hits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The DRAM requests that found their row open</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Written by</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shape</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Steps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The first and the last for which it is alive</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Size</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Knob</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>JobDialogs</name>
    <message>
        <source>Browse</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Schedules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Best known</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Default</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Vendor-like</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Race Strategies</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Each strategy gets one run for each seed, with the toolbar&apos;s target and budget.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Variants, one on each line</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Seeds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Race</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose at least one strategy.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Profile</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Times the whole model on %1, kernel by kernel.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Forward passes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run on Data</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Computes the model&apos;s outputs with the best schedules known. The inputs are input_N.pb or NAME.npy files, and the outputs are of the same kind.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Folder of inputs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Folder for outputs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>To compare with outputs beside the inputs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use the float64 reference interpreter instead</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose both folders.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The tolerance must be a number of 0 or more.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Self-Test</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Checks random kernels on %1, under random schedules, against the reference.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Schedules of each</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Seed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Test</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Workers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A worker compiles, checks and times kernels. With none listed, Temper starts its own on this machine.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Commands, one on each line</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Seconds until a kernel counts as hung</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Target</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Available</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hardware, or why there is none</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>yes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>no</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Targets</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>NpuWords</name>
    <message>
        <source>Chip</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Arrays</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Vector unit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Interconnect</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>L2 cache</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Note</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cores</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clock, MHz</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Scratchpad, KiB</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Launch, cycles</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Instruction window</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In each core</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Columns</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dataflow</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Passes overlap</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Bits in a lane</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add, cycles</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reduce, cycles</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Exp, cycles</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Queues</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Set-up, cycles</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Packet, bytes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Packets in flight</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Latency, cycles</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Port, bytes/cycle</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Total, bytes/cycle</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Size, KiB</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ways</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Bytes/cycle</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>For each core</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Request, bytes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Bandwidth, GB/s</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Latency, ns</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Channels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pseudo-channels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Banks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Row, bytes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clock period, ps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Burst, clocks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Speed in %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>t%1, clocks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ProjectDialogs</name>
    <message>
        <source>Dimensions</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernels are tuned for fixed shapes. Other values add another entry to the project.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Load</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a Block or Kernel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose one, and change its sizes. It gets random weights.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Workload</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rename or Annotate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Note</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete “%1” from the project, with all its runs and profiles? The model&apos;s own file stays.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete “%1”, with its %2?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete this profile?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete race %1, with all its runs?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Delete</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This cannot be undone. The best schedules are kept.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Setting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Number</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Started</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Target</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Device</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Budget</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a stall of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Seed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Starts from earlier work</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>yes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>no</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Settings of the run</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Saving</name>
    <message>
        <source>Save as Picture…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 cannot be written: %2. Choose another name or folder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1: end the name of a picture with .png, .svg or .pdf.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saving the table…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Text</name>
    <message>
        <source>ns</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>µs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>ms</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>s</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 min %2 s</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>B</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>kB</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>MB</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>GB</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>TB</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>FLOP</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>kFLOP</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>MFLOP</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>GFLOP</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>TFLOP</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1/s</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1%</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1×</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%Ln thread(s)</source>
        <translation type="unfinished">
            <numerusform></numerusform>
            <numerusform></numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln kernel(s)</source>
        <translation type="unfinished">
            <numerusform></numerusform>
            <numerusform></numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln call(s)</source>
        <translation type="unfinished">
            <numerusform></numerusform>
            <numerusform></numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln trial(s)</source>
        <translation type="unfinished">
            <numerusform></numerusform>
            <numerusform></numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln node(s) on the reference interpreter</source>
        <translation type="unfinished">
            <numerusform></numerusform>
            <numerusform></numerusform>
        </translation>
    </message>
    <message>
        <source>Recorded space</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Contraction</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Attention</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>RowReduce</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Map</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fallback</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>running</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>stopped</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>done</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Did not compile: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Wrong result: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Crashed: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Timed out: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 = %2 (assumed)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 = %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>, </source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The cost of the precision is unknown, as the model did not run in FP32: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Against FP32, on %1: an output is finite in only one of the two</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Against FP32, on %1: largest error %2, cosine similarity %3</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>best schedules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>default schedules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>vendor-like schedules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>default</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>hint</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>random</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>repair</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>breed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>evolve</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The arrays wait while the vector unit works</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The arrays wait while a tile is loaded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The arrays wait while a tile is stored</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The core waits for another</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The kernel is being launched</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The core is done, and another is not</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Matrix</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Vector</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Load</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Store</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sync</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Launch</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Idle</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%1, %Ln core(s)</source>
        <translation type="unfinished">
            <numerusform></numerusform>
            <numerusform></numerusform>
        </translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>sample inputs</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>TimelineFrame</name>
    <message>
        <source>Stalls</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Scratchpad</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Activations</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>GPU stream</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Thread %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Core %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>main</name>
    <message>
        <source>Tunes the kernels of a Transformer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An ONNX file, a config.json, a recorded space or a built-in model.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The project to open or create.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A value for a symbolic dimension.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Default: the model&apos;s own.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Give one model at a time.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>--dim %1: write it as NAME=N.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::Background</name>
    <message>
        <source>There is not enough memory for this model. Try smaller dimensions.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Temper has a bug; please report this message: %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::Banner</name>
    <message>
        <source>Error</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::ChoicesBar</name>
    <message>
        <source>Precision</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Target</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Threads</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Options of the strategy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Budget</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Size of the budget</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model&apos;s own</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Load the model in the precision that it is written in</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Load the model with its products in %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, or %2 for each kernel, whichever ends first</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>For the whole run, with the confirmation at its end</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trials</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>For the whole model, failed ones included</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stall</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Until every kernel has had this many trials in a row without a gain of 1%</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cores</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::CodeView</name>
    <message>
        <source>Compiling…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This schedule is illegal: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the best on %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the default</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>of each thread</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>by each thread</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>of each block</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Registers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Spilled</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>CUDA</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With headers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>PTX</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Generated code</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Target</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Starts from</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::ConvergencePlot</name>
    <message>
        <source>Seconds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trial</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Slower</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Default</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Best</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kept</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model: the sum of its kernels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trial %1 of %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 = %2</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::EditMenu</name>
    <message>
        <source>&amp;Edit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Rename or Annotate…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>F2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Settings of the Run…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+I</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Delete…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Del</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use the Run as the &amp;Baseline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+B</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Clear the Baseline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Shift+B</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::FileMenu</name>
    <message>
        <source>&amp;File</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Open Model…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Built-in Model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open Block or &amp;Kernel…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+K</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Dimensions…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+D</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open NP&amp;U…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Q</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;New Project…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New Project</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open &amp;Project…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Shift+O</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Recent Projects</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open De&amp;fault Project</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save a &amp;Copy…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Shift+S</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save a Copy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A job is working on this project. Stop it, and empty the queue, before you open another.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 already exists. Choose another name, or use Open Project.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::GraphCanvas</name>
    <message>
        <source>Graph of the model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fused into %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::GraphView</name>
    <message>
        <source>Show repeated layers once. A double click closes their frame into one box.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search names and shapes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A recorded space has no graph. Press Tune to search it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This model was stored without its graph. Open it again, or tune it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Node</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Why it is not fused</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Laying out the graph…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Match %1 of %2. Enter goes to the next.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing matches.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Redder is more of the time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Redder is more of the arithmetic</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+wheel or W, S to zoom</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>F to fit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show the graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fused kernels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>As imported</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fold layers</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remarks</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::HelpMenu</name>
    <message>
        <source>&amp;Help</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;About Temper</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Key</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Does</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom a plot, the graph or the timeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pan it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fit it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Go to the next node or slice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save the plot or the table that has the keyboard</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search the graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keys</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>About Temper</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Temper %1 tunes the kernels of Transformers.

It is free software, under the GNU General Public License, version 3 or later. Its Spanish and Chinese are model-translated.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::ImportanceTable</name>
    <message>
        <source>Importance of the knobs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Importance needs %1 with different times.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Knob</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Weight</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its share of the differences in time between these trials</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::Inspector</name>
    <message>
        <source>Open a model to inspect its kernels.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trial %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No kernel is needed for it: the others read or write through it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trial</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Best</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Default</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Family</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Calls</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Work</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Data</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of the roofline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trials</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, %2 failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From the baseline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From the default</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From the best</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Made after</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From trial</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Samples</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shape</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Port</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>input</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>output</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Operator</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Starts at</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Lasts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No code is generated for this operator. It runs on the reference interpreter, untuned.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Press Tune, or choose a run, to see its best schedule.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::JobRunner</name>
    <message>
        <source>%1 on %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tune %1 with %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Race strategies: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Profile %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The outputs are in these files:</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernels with tuned schedules: %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>your data</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>They are NOT as expected: the largest difference is %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>They are as expected: the largest difference is %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Self-test of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Passed: %1. Failed: %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Seed %1: %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resume run %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Extend run %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::KernelTable</name>
    <message>
        <source>Open a model to see its kernels.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::MainWindow</name>
    <message>
        <source>Project</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Queue</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tools</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::MemoryPlot</name>
    <message>
        <source>Seconds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Memory</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Worker</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>GPU</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::ModelHeader</name>
    <message>
        <source>Clear</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of weights</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of activations</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A recorded space: its trials are replayed from the file, not measured</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Profile</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Baseline: %1, with trial %2 of %3</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Baseline: %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::NpuLab</name>
    <message>
        <source>Sweep an NPU on %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Serve %1</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::NpuView</name>
    <message>
        <source>Start from</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save the NPU</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start from a built-in NPU</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save and Use…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::Pages</name>
    <message>
        <source>Views</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kinds of comparison</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Strategies</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Serving</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tuning</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trials</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Profile</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compare</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>NPU</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>CUDA</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::ParallelPlot</name>
    <message>
        <source>Parallel coordinates</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::ProfileView</name>
    <message>
        <source>Kernels in the pass</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Memory peak</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stalls by cause</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stalls</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>W, S zoom</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A, D pan</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>F fits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a drag measures</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Simulated pass</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Median pass</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 cycles</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>simulated</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>baseline %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>with the weights</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>default %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>needs a baseline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of activations in step %2, %3</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A recorded space has only times, and no code to profile.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Press Tune, or choose Profile in the Run menu, and the model&apos;s timeline appears here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The timeline of the tuned model appears here when the run ends.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This run did not finish. Press Resume to complete it and see its timeline.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Latency</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Memory</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Buffers alive at the peak</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This model was stored without its buffers. Open it again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Parts of the profile</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::ProjectModel</name>
    <message>
        <source>recorded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, seed %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>baseline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Started %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Profile, %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Race %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model and run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Status</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Latency</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::ProjectTree</name>
    <message>
        <source>Models and runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The models that you open, and their runs, are kept here.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::QueueView</name>
    <message>
        <source>Queue</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Press Tune during a run, and the next one waits here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove from the Queue</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Job</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Status</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>waiting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>paused</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>running</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::RaceView</name>
    <message>
        <source>How near to the best known a run must come</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Near means within</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New Race…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>replayed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>simulated</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Race %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%Ln seed(s)</source>
        <translation type="unfinished">
            <numerusform></numerusform>
            <numerusform></numerusform>
        </translation>
    </message>
    <message>
        <source>Optimum</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Best known</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trial</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Best</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The mean over the seeds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The 95% confidence interval of that mean</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of best</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The best time known, over its own</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Near</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The runs that came near the best known</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>After</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The median number of trials until then</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The time of one run&apos;s search</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choosing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The time to choose one trial</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Memory</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The peak of the search and its worker</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Own</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How far the search&apos;s own memory rose</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs still to finish: %1.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 beats %2 (p = %3).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No other difference is significant.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No difference can be significant with fewer than %1 seeds.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No difference is significant.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By trial</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Best so far: mean and 95% confidence band</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Standings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Press New Race to run strategies on equal budgets, over several seeds.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::RooflineChart</name>
    <message>
        <source>FLOP for each byte</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1
%2 at %3 FLOP for each byte</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Memory gives %1/s</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This profile has no roofs. Profile the model again to measure them.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::RunMenu</name>
    <message>
        <source>&amp;Run</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Tune</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>F5</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Pause</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>F6</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Resume</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+F5</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shift+F5</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Extend by the Budget</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+Shift+F5</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>R&amp;ace Strategies…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>F7</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pro&amp;file…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>F8</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run on &amp;Data…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>F9</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Se&amp;lf-Test…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tar&amp;gets…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Workers…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::RunsView</name>
    <message>
        <source>Run %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Runs to compare</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time of one call</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Measured runs were timed at different moments. Only a race takes turns.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tune twice, with other strategies, targets or precisions, to compare the runs here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Whole model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Change</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From the baseline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Schedules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Schedules of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Times of the runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tick the runs to compare.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Schedules of the runs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose a kernel above.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::ScenarioDialog</name>
    <message>
        <source>Give at least one tenant a model.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>NPU</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shared by</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New Scenario</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Each tenant&apos;s requests arrive at random, at its rate. Leave a model empty to drop its tenant.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time, a kernel at a turn</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time, a request at a turn</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cores</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Requests a second</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Requests</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add a Tenant</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::ServingView</name>
    <message>
        <source>Latency from a request&apos;s arrival</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New Scenario…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Schedules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save and Serve…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save the Scenario</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%Ln core(s)</source>
        <translation type="unfinished">
            <numerusform></numerusform>
            <numerusform></numerusform>
        </translation>
    </message>
    <message>
        <source>shared by cores</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>shared by time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tenant</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Requests</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A second</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Requests served in a second</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Alone</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>One request, with the NPU to itself</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mean</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Worst</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cores</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Serve Again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Requests that end within a latency</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tenants</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Make or open a scenario, to serve several models on one simulated NPU.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::StartPage</name>
    <message>
        <source>Open an ONNX file…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a block or kernel…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tune a Transformer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Temper splits a model into kernels and searches for the fastest code for each.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>or drop a file on this window</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Built-in models have random weights and need no download</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Recent projects</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::StatusBar</name>
    <message>
        <source>Progress</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run %1 of %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Loading the model…</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%Ln more waiting</source>
        <translation type="unfinished">
            <numerusform></numerusform>
            <numerusform></numerusform>
        </translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Paused. Press Resume to go on.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Searching, about %1 left</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Measuring the finalists again…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Confirming the result on the whole model…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Running the model…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Testing…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No project is open. Choose one from the File menu.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a model to begin.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading the trials…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ready to tune.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Watching run %1, which is in progress.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run %1 stopped after %2. Press Resume to continue it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run %1 failed after %2.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Run %1 finished after %2. Its results are saved in the project.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::StrategyDialog</name>
    <message>
        <source>Options of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of the search&apos;s random choices</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start from the project&apos;s best schedules for these and similar kernels</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::StrategyPlot</name>
    <message>
        <source>Temperature</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Population</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chosen</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Predicted speed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Temperature and step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 has no state to show yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trial</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::SweepView</name>
    <message>
        <source>Values</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Schedules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A sweep simulates a model. Open one first.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>“%1” is not a number. List the values as in 64, 128, 256.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Latency</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Busy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The share of the time for which the arrays work</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mostly waits for</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, simulated</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Figure to sweep</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Points of the sweep</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose a figure and press Sweep, to simulate the model at each of its values.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::Table</name>
    <message>
        <source>Copy Row</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::Timeline</name>
    <message>
        <source>Timeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save as a Trace for Perfetto…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save as a Trace</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of activations alive</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of %2 in use</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1, from %2</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::TrialModel</name>
    <message>
        <source>failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trial</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Among those of this kernel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of one call</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Change</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From the baseline, or else from the default</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How the strategy came to it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Detail</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::TrialsView</name>
    <message>
        <source>Fastest %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use as the Baseline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Importance</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Blue is fast, and orange slow. Drag along an axis to filter; Esc clears.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Press Tune, or choose a run, to see the trials of each kernel.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How many trials are drawn</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trials</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No trial is within the brushes, or there is none yet.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::TuningView</name>
    <message>
        <source>Horizontal axis</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By trial</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Press Tune to search for the fastest schedule of each kernel.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>none failed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>converged</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>of %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>with the worker</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>replayed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>simulated</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>estimated</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>simulated, not verified</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>not verified</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>simulated, verified</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>measured, verified</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>baseline %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>default %1</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Latency</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trials</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time spent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>temper::gui::ViewMenu</name>
    <message>
        <source>&amp;View</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Start Page</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Ctrl+0</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Reset the Layout</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Colours</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>As the System</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Light</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dark</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 (model-translated)</source>
        <translation type="unfinished"></translation>
    </message>
</context>
</TS>
