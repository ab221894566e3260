<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Captions</name>
    <message>
        <source>Run %1: %2</source>
        <translation>运行 %1：%2</translation>
    </message>
    <message>
        <source>replayed from a recording</source>
        <translation>从记录回放</translation>
    </message>
    <message>
        <source>A projection of what the run tried</source>
        <translation>此次运行所试调度的投影</translation>
    </message>
    <message>
        <source>The start.</source>
        <translation>起点。</translation>
    </message>
    <message>
        <source>Drawn at random.</source>
        <translation>随机抽取。</translation>
    </message>
    <message>
        <source>From earlier work.</source>
        <translation>来自已有结果。</translation>
    </message>
    <message>
        <source>Bred from trial %1.</source>
        <translation>由试验 %1 繁殖而来。</translation>
    </message>
    <message>
        <source>Bred in generation %1, and rated %2 by the model.</source>
        <translation>在第 %1 代繁殖而来，模型评分为 %2。</translation>
    </message>
    <message>
        <source>Step (%1).</source>
        <translation>步进（%1）。</translation>
    </message>
    <message>
        <source>It failed.</source>
        <translation>试验失败。</translation>
    </message>
    <message>
        <source>%1 faster, accepted.</source>
        <translation>快 %1，接受。</translation>
    </message>
    <message>
        <source>%1 slower, rejected.</source>
        <translation>慢 %1，拒绝。</translation>
    </message>
    <message>
        <source>%1 slower, accepted with probability %2 at T = %3.</source>
        <translation>慢 %1，在 T = %3 时以概率 %2 接受。</translation>
    </message>
    <message>
        <source>%1 slower, rejected: its chance was %2 at T = %3.</source>
        <translation>慢 %1，拒绝：T = %3 时接受概率为 %2。</translation>
    </message>
    <message>
        <source>%1 faster: a new best.</source>
        <translation>快 %1：刷新最优。</translation>
    </message>
    <message>
        <source>%1 slower than the best.</source>
        <translation>比当前最优慢 %1。</translation>
    </message>
    <message>
        <source>It stopped after trial %1: it has no move left to try.</source>
        <translation>在试验 %1 后停止：已没有可尝试的动作。</translation>
    </message>
    <message>
        <source>Skipped %1: cosine %2 to a direction that just failed.</source>
        <translation>跳过 %1：与刚失败的方向的余弦为 %2。</translation>
    </message>
    <message>
        <source>best %1</source>
        <translation>当前最优 %1</translation>
    </message>
    <message>
        <source>%1 seeds: the optimum in %2, and %3 from it on average.</source>
        <translation>%1 个种子：%2 找到最优解，平均与其相差 %3。</translation>
    </message>
    <message numerus="yes">
        <source>Find the fastest cell: click one to measure it. You have %Ln trial(s) left.</source>
        <translation>
            <numerusform>找出最快的格子：点击一个即可测量。还剩 %Ln 次试验。</numerusform>
        </translation>
    </message>
    <message>
        <source>You have place %1 of %2, by the best time and then by the trials that it took.</source>
        <translation>您排名第 %1（共 %2 名），先比最佳时间，再比所用的试验次数。</translation>
    </message>
    <message>
        <source>replayed from %1</source>
        <translation>回放自 %1</translation>
    </message>
    <message>
        <source>A population of %1 starts from the fastest trials and random cells. The model rates them.</source>
        <translation>由最快的试验和随机格子组成 %1 个个体的种群，模型为其评分。</translation>
    </message>
    <message>
        <source>Generation %1. Parents selected: %2. Crossovers: %3. Mutations: %4.</source>
        <translation>第 %1 代。选中的亲代：%2。交叉：%3。变异：%4。</translation>
    </message>
    <message>
        <source>The model picks %1 to measure.</source>
        <translation>模型挑出 %1 个来测量。</translation>
    </message>
    <message>
        <source>Chosen by hand.</source>
        <translation>手动选择。</translation>
    </message>
    <message>
        <source>A random cell, to have something to start from.</source>
        <translation>随机取一个格子作为起点。</translation>
    </message>
    <message>
        <source>No step is left near its best cells, so it tries a random one.</source>
        <translation>最佳格子附近已无步可走，于是随机试一个。</translation>
    </message>
    <message>
        <source>A random cell, in case the model is wrong.</source>
        <translation>随机取一个格子，以防模型有误。</translation>
    </message>
    <message>
        <source>Back to trial %1, then a step (%2).</source>
        <translation>回到第 %1 次试验，再走一步（%2）。</translation>
    </message>
    <message>
        <source>Its loss of %1 is over the limit.</source>
        <translation>其损失 %1 超出上限。</translation>
    </message>
    <message>
        <source>As fast, accepted.</source>
        <translation>一样快，接受。</translation>
    </message>
    <message>
        <source>No faster, rejected.</source>
        <translation>没有更快，拒绝。</translation>
    </message>
    <message>
        <source>As fast as the best.</source>
        <translation>与最佳一样快。</translation>
    </message>
    <message>
        <source>place %1, %2</source>
        <translation>第 %1 名，%2</translation>
    </message>
    <message>
        <source>best is the optimum</source>
        <translation>最佳即最优解</translation>
    </message>
</context>
<context>
    <name>CurvesPainter</name>
    <message>
        <source>trial %1</source>
        <translation>试验 %1</translation>
    </message>
    <message>
        <source>The mean best over all seeds, with its 95% band</source>
        <translation>所有种子的最优均值及其 95% 置信带</translation>
    </message>
    <message>
        <source>The best so far</source>
        <translation>目前最佳</translation>
    </message>
    <message>
        <source>Temperature</source>
        <translation>温度</translation>
    </message>
    <message>
        <source>Chance to accept a step</source>
        <translation>接受一步的概率</translation>
    </message>
    <message>
        <source>slower by</source>
        <translation>变慢幅度</translation>
    </message>
</context>
<context>
    <name>ExportDialogs</name>
    <message>
        <source>Export Code</source>
        <translation>导出代码</translation>
    </message>
    <message>
        <source>Writes %1 as code that runs without Temper, with its weights and an example that checks itself.</source>
        <translation>将 %1 写成无需 Temper 即可运行的代码，附带权重和一个可自检的示例。</translation>
    </message>
    <message>
        <source>What</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>The whole model</source>
        <translation>整个模型</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Threads or cores</source>
        <translation>线程数或核心数</translation>
    </message>
    <message>
        <source>Schedules</source>
        <translation>调度</translation>
    </message>
    <message>
        <source>Name in the code</source>
        <translation>代码中的名称</translation>
    </message>
    <message>
        <source>That of the model or kernel</source>
        <translation>模型或内核的名称</translation>
    </message>
    <message>
        <source>Folder of inputs</source>
        <translation>输入文件夹</translation>
    </message>
    <message>
        <source>Folder for the export</source>
        <translation>导出文件夹</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Choose a folder for the export.</source>
        <translation>请选择导出文件夹。</translation>
    </message>
    <message>
        <source>Export Trials</source>
        <translation>导出试验</translation>
    </message>
    <message>
        <source>One kernel&apos;s file opens again as a recorded space.</source>
        <translation>单个内核的文件可作为已记录空间再次打开。</translation>
    </message>
    <message>
        <source>Every kernel</source>
        <translation>所有内核</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>A T4 file is about one kernel. Choose one.</source>
        <translation>一个 T4 文件只对应一个内核。请选择一个。</translation>
    </message>
    <message>
        <source>Trials in %1: %2</source>
        <translation>%1 中的试验数：%2</translation>
    </message>
    <message>
        <source>Generated inputs</source>
        <translation>生成的输入</translation>
    </message>
    <message>
        <source>Target&apos;s default</source>
        <translation>目标自身的数量</translation>
    </message>
    <message>
        <source>Overwrite existing files</source>
        <translation>覆盖已有文件</translation>
    </message>
    <message>
        <source>That folder already holds an export. Choose another, or allow its files to be overwritten.</source>
        <translation>该文件夹中已有导出内容。请选择其他文件夹，或允许覆盖其中的文件。</translation>
    </message>
</context>
<context>
    <name>FileDialogs</name>
    <message>
        <source>Open Model</source>
        <translation>打开模型</translation>
    </message>
    <message>
        <source>Open NPU</source>
        <translation>打开 NPU</translation>
    </message>
    <message>
        <source>NPU descriptions (*.json)</source>
        <translation>NPU 描述文件 (*.json)</translation>
    </message>
    <message>
        <source>Open Scenario</source>
        <translation>打开场景</translation>
    </message>
    <message>
        <source>Scenarios (*.json)</source>
        <translation>场景 (*.json)</translation>
    </message>
    <message>
        <source>Open Project</source>
        <translation>打开项目</translation>
    </message>
    <message>
        <source>Temper projects (*.temper)</source>
        <translation>Temper 项目 (*.temper)</translation>
    </message>
    <message>
        <source>Choose a Folder</source>
        <translation>选择文件夹</translation>
    </message>
    <message>
        <source>Save as Picture</source>
        <translation>另存为图片</translation>
    </message>
    <message>
        <source>Save as CSV</source>
        <translation>另存为 CSV</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message>
        <source>Save as an Animation</source>
        <translation>另存为动画</translation>
    </message>
    <message>
        <source>Import Schedules</source>
        <translation>导入调度</translation>
    </message>
    <message>
        <source>Save the Study</source>
        <translation>保存研究</translation>
    </message>
    <message>
        <source>Models, configurations and recorded spaces (*.onnx *.gguf *.safetensors *.json *.csv *.tsv *.gz)</source>
        <translation>模型、配置和已记录的空间 (*.onnx *.gguf *.safetensors *.json *.csv *.tsv *.gz)</translation>
    </message>
    <message>
        <source>Open a Lesson</source>
        <translation>打开课程</translation>
    </message>
    <message>
        <source>Lessons (*.lesson *.json)</source>
        <translation>课程 (*.lesson *.json)</translation>
    </message>
    <message>
        <source>Save the Lesson</source>
        <translation>保存课程</translation>
    </message>
    <message>
        <source>Save as a Web Page</source>
        <translation>保存为网页</translation>
    </message>
</context>
<context>
    <name>GraphLayout</name>
    <message>
        <source>Drawing a graph needs Graphviz. Install the package graphviz.</source>
        <translation>绘制计算图需要 Graphviz。请安装 graphviz 软件包。</translation>
    </message>
    <message>
        <source>Graphviz cannot lay out this graph. Try it folded. %1</source>
        <translation>Graphviz 无法布局此计算图。请折叠后重试。%1</translation>
    </message>
</context>
<context>
    <name>GraphScene</name>
    <message>
        <source>Layer ×%1</source>
        <translation>层 ×%1</translation>
    </message>
    <message>
        <source>Double-click to open</source>
        <translation>双击展开</translation>
    </message>
</context>
<context>
    <name>HeatMap</name>
    <message>
        <source>Not measured</source>
        <translation>未测量</translation>
    </message>
    <message>
        <source>Not in the space</source>
        <translation>不在空间内</translation>
    </message>
    <message>
        <source>Illegal: %1</source>
        <translation>不合法：%1</translation>
    </message>
    <message>
        <source>Failed: %1</source>
        <translation>失败：%1</translation>
    </message>
    <message>
        <source>%1, %2 from the fastest</source>
        <translation>%1，相对最快 %2</translation>
    </message>
    <message>
        <source>A projection: each cell has its best time over the other knobs</source>
        <translation>投影：每格取其他参数所有取值中的最短耗时</translation>
    </message>
    <message>
        <source>A slice at %1</source>
        <translation>%1 处的切片</translation>
    </message>
    <message>
        <source>optimum</source>
        <translation>最优解</translation>
    </message>
    <message>
        <source>fastest</source>
        <translation>最快</translation>
    </message>
    <message>
        <source>local minimum</source>
        <translation>局部极小值</translation>
    </message>
    <message>
        <source>illegal</source>
        <translation>不合法</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>KL divergence %1</source>
        <translation>KL 散度 %1</translation>
    </message>
    <message>
        <source>KL over %1</source>
        <translation>KL 超过 %1</translation>
    </message>
</context>
<context>
    <name>JobDialogs</name>
    <message>
        <source>Schedules</source>
        <translation>调度</translation>
    </message>
    <message>
        <source>Best known</source>
        <translation>已知最优</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Vendor-like</source>
        <translation>仿厂商库</translation>
    </message>
    <message>
        <source>Each strategy gets one run for each seed, with the toolbar&apos;s target and budget.</source>
        <translation>每个策略对每个种子各运行一次，使用工具栏中的目标和预算。</translation>
    </message>
    <message>
        <source>Variants, one on each line</source>
        <translation>变体（每行一个）</translation>
    </message>
    <message>
        <source>Seeds</source>
        <translation>种子数</translation>
    </message>
    <message>
        <source>Choose at least one strategy.</source>
        <translation>请至少选择一个策略。</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>剖析</translation>
    </message>
    <message>
        <source>Forward passes</source>
        <translation>前向传播次数</translation>
    </message>
    <message>
        <source>Run on Data</source>
        <translation>用数据运行</translation>
    </message>
    <message>
        <source>Computes the model&apos;s outputs with the best schedules known. The inputs are input_N.pb or NAME.npy files, and the outputs are of the same kind.</source>
        <translation>使用已知最优调度计算模型的输出。输入为 input_N.pb 或 NAME.npy 文件，输出格式与输入相同。</translation>
    </message>
    <message>
        <source>Folder of inputs</source>
        <translation>输入文件夹</translation>
    </message>
    <message>
        <source>Folder for outputs</source>
        <translation>输出文件夹</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>容差</translation>
    </message>
    <message>
        <source>To compare with outputs beside the inputs</source>
        <translation>用于与输入文件夹中的输出比较</translation>
    </message>
    <message>
        <source>Use the float64 reference interpreter instead</source>
        <translation>改用 float64 参考解释器</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Choose both folders.</source>
        <translation>请选择输入和输出文件夹。</translation>
    </message>
    <message>
        <source>The tolerance must be a number of 0 or more.</source>
        <translation>容差必须是不小于 0 的数。</translation>
    </message>
    <message>
        <source>Self-Test</source>
        <translation>自检</translation>
    </message>
    <message>
        <source>Checks random kernels on %1, under random schedules, against the reference.</source>
        <translation>在 %1 上以随机调度运行随机内核，并与参考结果比对。</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>Schedules of each</source>
        <translation>每个内核的调度数</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>种子</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>工作进程</translation>
    </message>
    <message>
        <source>Commands, one on each line</source>
        <translation>命令（每行一条）</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Available</source>
        <translation>可用</translation>
    </message>
    <message>
        <source>Hardware, or why there is none</source>
        <translation>硬件或不可用的原因</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>Targets</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Times %1, kernel by kernel.</source>
        <translation>对 %1 逐个内核计时。</translation>
    </message>
    <message>
        <source>A worker compiles, checks and times kernels. With none listed, Temper starts its own on this machine. Several with the same device share a run&apos;s trials.</source>
        <translation>工作进程负责编译、检查内核并计时。若未列出任何命令，Temper 会在本机启动自己的工作进程。设备相同的多个工作进程会分担一次运行的试验。</translation>
    </message>
    <message>
        <source>Compare Strategies</source>
        <translation>比较策略</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Timeout per kernel, in seconds</source>
        <translation>每个内核的超时（秒）</translation>
    </message>
    <message>
        <source>Generate</source>
        <translation>生成</translation>
    </message>
    <message>
        <source>Continues a prompt with the likeliest token at each step. The prompt and the answer are ids from the model&apos;s tokenizer.</source>
        <translation>每一步选择概率最高的词元来续写提示。提示和回答都是模型分词器的 ID。</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>New tokens</source>
        <translation>新词元数</translation>
    </message>
    <message>
        <source>Training and Sparsity</source>
        <translation>训练与稀疏</translation>
    </message>
    <message>
        <source>Opens the model as a training step, with its smallest weights zeroed, or both. That adds another entry to the project.</source>
        <translation>将模型作为训练步打开，或将其最小的权重置零，也可两者兼用。这会在项目中新增一项。</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>None: a forward pass</source>
        <translation>无：仅前向计算</translation>
    </message>
    <message>
        <source>Sparsity</source>
        <translation>稀疏度</translation>
    </message>
    <message>
        <source>A share such as 80%, or a pattern such as 2:4</source>
        <translation>比例（如 80%）或模式（如 2:4）</translation>
    </message>
    <message>
        <source>Block of zeros</source>
        <translation>零块大小</translation>
    </message>
    <message>
        <source>The size of the NPU&apos;s array</source>
        <translation>NPU 阵列的大小</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Train on Data</source>
        <translation>用数据训练</translation>
    </message>
    <message>
        <source>Takes steps on the samples in turn, and writes the loss, the gradients and the new weights. A sample is a folder of inputs with labels.npy.</source>
        <translation>依次用各样本训练，并写出损失、梯度和新的权重。一个样本是包含输入和 labels.npy 的文件夹。</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>One for each sample</source>
        <translation>每个样本一步</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>学习率</translation>
    </message>
    <message>
        <source>Train</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>The learning rate must be a number of 0 or more.</source>
        <translation>学习率必须是不小于 0 的数。</translation>
    </message>
    <message>
        <source>Runs: %1. They take up to %2.</source>
        <translation>运行数：%1。最多需要 %2。</translation>
    </message>
    <message>
        <source>Runs: %1, with %2 in all. The time left shows once the first has ended.</source>
        <translation>运行数：%1，共 %2。第一次运行结束后会显示剩余时间。</translation>
    </message>
    <message>
        <source>Runs: %1. The time left shows once the first has ended.</source>
        <translation>运行数：%1。第一次运行结束后会显示剩余时间。</translation>
    </message>
</context>
<context>
    <name>LanePainter</name>
    <message>
        <source>within reach</source>
        <translation>步长可及</translation>
    </message>
    <message>
        <source>skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>parent</source>
        <translation>亲代</translation>
    </message>
    <message>
        <source>mutation</source>
        <translation>变异</translation>
    </message>
    <message>
        <source>crossover</source>
        <translation>交叉</translation>
    </message>
    <message>
        <source>to be measured</source>
        <translation>待测量</translation>
    </message>
</context>
<context>
    <name>LessonExport</name>
    <message>
        <source>Step back</source>
        <translation>后退一步</translation>
    </message>
    <message>
        <source>Step forward</source>
        <translation>前进一步</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步进</translation>
    </message>
</context>
<context>
    <name>NpuLabels</name>
    <message>
        <source>Chip</source>
        <translation>芯片</translation>
    </message>
    <message>
        <source>Arrays</source>
        <translation>阵列</translation>
    </message>
    <message>
        <source>Vector unit</source>
        <translation>向量单元</translation>
    </message>
    <message>
        <source>Interconnect</source>
        <translation>互连</translation>
    </message>
    <message>
        <source>L2 cache</source>
        <translation>L2 缓存</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>核心数</translation>
    </message>
    <message>
        <source>Clock, MHz</source>
        <translation>频率（MHz）</translation>
    </message>
    <message>
        <source>Scratchpad, KiB</source>
        <translation>暂存器（KiB）</translation>
    </message>
    <message>
        <source>Launch, cycles</source>
        <translation>启动（周期）</translation>
    </message>
    <message>
        <source>Instruction window</source>
        <translation>指令窗口</translation>
    </message>
    <message>
        <source>Arrays per core</source>
        <translation>每核阵列数</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列数</translation>
    </message>
    <message>
        <source>Dataflow</source>
        <translation>数据流</translation>
    </message>
    <message>
        <source>Passes overlap</source>
        <translation>各轮重叠执行</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>通道数</translation>
    </message>
    <message>
        <source>Bits per lane</source>
        <translation>通道位宽</translation>
    </message>
    <message>
        <source>Add, cycles</source>
        <translation>加法（周期）</translation>
    </message>
    <message>
        <source>Reduce, cycles</source>
        <translation>归约（周期）</translation>
    </message>
    <message>
        <source>Exp, cycles</source>
        <translation>指数运算（周期）</translation>
    </message>
    <message>
        <source>Queues</source>
        <translation>队列数</translation>
    </message>
    <message>
        <source>Set-up, cycles</source>
        <translation>准备（周期）</translation>
    </message>
    <message>
        <source>Packet, bytes</source>
        <translation>数据包（字节）</translation>
    </message>
    <message>
        <source>Packets in flight</source>
        <translation>在途数据包数</translation>
    </message>
    <message>
        <source>Latency, cycles</source>
        <translation>延迟（周期）</translation>
    </message>
    <message>
        <source>Port, bytes/cycle</source>
        <translation>端口（字节/周期）</translation>
    </message>
    <message>
        <source>Total, bytes/cycle</source>
        <translation>总计（字节/周期）</translation>
    </message>
    <message>
        <source>Size, KiB</source>
        <translation>容量（KiB）</translation>
    </message>
    <message>
        <source>Ways</source>
        <translation>路数</translation>
    </message>
    <message>
        <source>Bytes/cycle</source>
        <translation>字节/周期</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Per core</source>
        <translation>按每核心计</translation>
    </message>
    <message>
        <source>Request, bytes</source>
        <translation>请求（字节）</translation>
    </message>
    <message>
        <source>Bandwidth, GB/s</source>
        <translation>带宽（GB/s）</translation>
    </message>
    <message>
        <source>Latency, ns</source>
        <translation>延迟（ns）</translation>
    </message>
    <message>
        <source>Channels</source>
        <translation>通道数</translation>
    </message>
    <message>
        <source>Pseudo-channels</source>
        <translation>伪通道数</translation>
    </message>
    <message>
        <source>Banks</source>
        <translation>Bank 数</translation>
    </message>
    <message>
        <source>Row, bytes</source>
        <translation>行（字节）</translation>
    </message>
    <message>
        <source>Clock period, ps</source>
        <translation>时钟周期（ps）</translation>
    </message>
    <message>
        <source>Burst, clocks</source>
        <translation>突发（时钟数）</translation>
    </message>
    <message>
        <source>Speed in %1</source>
        <translation>%1 速度</translation>
    </message>
    <message>
        <source>t%1, clocks</source>
        <translation>t%1（时钟数）</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Energy</source>
        <translation>能耗</translation>
    </message>
    <message>
        <source>Area</source>
        <translation>面积</translation>
    </message>
    <message>
        <source>Efficiency</source>
        <translation>效率</translation>
    </message>
    <message>
        <source>Access, cycles</source>
        <translation>访存，周期</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Add, pJ</source>
        <translation>加法，pJ</translation>
    </message>
    <message>
        <source>Exp, pJ</source>
        <translation>Exp，pJ</translation>
    </message>
    <message>
        <source>SRAM, pJ/byte</source>
        <translation>SRAM，pJ/字节</translation>
    </message>
    <message>
        <source>SRAM, exponent</source>
        <translation>SRAM，指数</translation>
    </message>
    <message>
        <source>Links, pJ/byte</source>
        <translation>互连，pJ/字节</translation>
    </message>
    <message>
        <source>DRAM, pJ/byte</source>
        <translation>DRAM，pJ/字节</translation>
    </message>
    <message>
        <source>DRAM row, pJ</source>
        <translation>DRAM 行，pJ</translation>
    </message>
    <message>
        <source>Static, mW/mm²</source>
        <translation>静态，mW/mm²</translation>
    </message>
    <message>
        <source>Array cell, µm²</source>
        <translation>阵列单元，µm²</translation>
    </message>
    <message>
        <source>Vector ALU, µm²</source>
        <translation>向量 ALU，µm²</translation>
    </message>
    <message>
        <source>SRAM, mm²/MiB</source>
        <translation>SRAM，mm²/MiB</translation>
    </message>
    <message>
        <source>Control, mm²</source>
        <translation>控制，mm²</translation>
    </message>
    <message>
        <source>DRAM, mm²·s/GB</source>
        <translation>DRAM，mm²·s/GB</translation>
    </message>
    <message>
        <source>%1 MAC, pJ</source>
        <translation>%1 乘加，pJ</translation>
    </message>
    <message>
        <source>Sparse cores</source>
        <translation>稀疏核心</translation>
    </message>
    <message>
        <source>Dies</source>
        <translation>芯粒</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>Skip zero tiles</source>
        <translation>跳过全零分块</translation>
    </message>
    <message>
        <source>N:M sparsity, N</source>
        <translation>N:M 稀疏，N</translation>
    </message>
    <message>
        <source>N:M sparsity, M</source>
        <translation>N:M 稀疏，M</translation>
    </message>
    <message>
        <source>Timing</source>
        <translation>计时方式</translation>
    </message>
    <message>
        <source>Exp latency, cycles</source>
        <translation>Exp 延迟，周期</translation>
    </message>
    <message>
        <source>Multipliers</source>
        <translation>乘法器</translation>
    </message>
    <message>
        <source>Compress zeros</source>
        <translation>压缩零值</translation>
    </message>
    <message>
        <source>Link, GB/s</source>
        <translation>链路，GB/s</translation>
    </message>
    <message>
        <source>Link latency, ns</source>
        <translation>链路延迟，ns</translation>
    </message>
    <message>
        <source>Die links, pJ/byte</source>
        <translation>芯粒间链路，pJ/字节</translation>
    </message>
</context>
<context>
    <name>PlaybackPainter</name>
    <message>
        <source>The true times</source>
        <translation>真实时间</translation>
    </message>
    <message>
        <source>The loss, as KL divergence</source>
        <translation>损失（KL 散度）</translation>
    </message>
    <message>
        <source>Its model has too few trials</source>
        <translation>模型的试验还太少</translation>
    </message>
    <message>
        <source>What its model believes</source>
        <translation>模型的估计</translation>
    </message>
</context>
<context>
    <name>ProjectDialogs</name>
    <message>
        <source>Dimensions</source>
        <translation>维度</translation>
    </message>
    <message>
        <source>Open a Block or Kernel</source>
        <translation>打开模块或内核</translation>
    </message>
    <message>
        <source>Choose one, and change its sizes. It gets random weights.</source>
        <translation>选择一项并修改其尺寸。权重随机生成。</translation>
    </message>
    <message>
        <source>Workload</source>
        <translation>工作负载</translation>
    </message>
    <message>
        <source>Rename or Annotate</source>
        <translation>重命名或添加备注</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Delete “%1” from the project, with all its runs and profiles? The model&apos;s own file stays.</source>
        <translation>要从项目中删除“%1”及其所有运行和剖析结果吗？模型文件本身会保留。</translation>
    </message>
    <message>
        <source>Delete “%1”, with its %2?</source>
        <translation>要删除“%1”及其 %2吗？</translation>
    </message>
    <message>
        <source>Delete this profile?</source>
        <translation>要删除此剖析结果吗？</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>This cannot be undone. The best schedules are kept.</source>
        <translation>此操作无法撤销。最优调度会保留。</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>编号</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>预算</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>种子</translation>
    </message>
    <message>
        <source>Starts from earlier work</source>
        <translation>从已有结果开始</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>Settings of the run</source>
        <translation>运行设置</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Sample Data</source>
        <translation>样本数据</translation>
    </message>
    <message>
        <source>Real inputs give the model its dimensions, and show what a precision costs. The folder holds input_N.pb or NAME.npy files, or one such folder for each sample.</source>
        <translation>真实输入决定模型的维度，并显示精度的代价。文件夹中应有 input_N.pb 或 NAME.npy 文件，或每个样本一个这样的子文件夹。</translation>
    </message>
    <message>
        <source>Folder of inputs</source>
        <translation>输入文件夹</translation>
    </message>
    <message>
        <source>Generated inputs</source>
        <translation>生成的输入</translation>
    </message>
    <message>
        <source>Delete comparison %1, with all its runs?</source>
        <translation>删除比较 %1 及其所有运行？</translation>
    </message>
    <message>
        <source>patience of %1</source>
        <translation>耐心值 %1</translation>
    </message>
    <message>
        <source>Give each a size, or a range such as 1..512 that one tuning and one export cover. Other values add another entry to the project.</source>
        <translation>为每个维度指定大小，或指定 1..512 这样的范围，由一次调优和一次导出覆盖。其他取值会在项目中添加一个条目。</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Or a context</source>
        <translation>或上下文长度</translation>
    </message>
    <message>
        <source>Tokens to prefill and decode</source>
        <translation>用于预填充和解码的词元数</translation>
    </message>
    <message>
        <source>This is its chosen plan, so you will have to choose another.</source>
        <translation>这是它的已选方案，删除后需要另选一个。</translation>
    </message>
</context>
<context>
    <name>SnapshotTables</name>
    <message>
        <source>Kernel</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>Identical kernels are listed once</source>
        <translation>相同的内核只列出一次</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>加速比</translation>
    </message>
    <message>
        <source>The speed-up over the baseline, with its 95% confidence interval</source>
        <translation>相对基线的加速比及其 95% 置信区间</translation>
    </message>
    <message>
        <source>The speed-up over the default schedule, with its 95% confidence interval</source>
        <translation>相对默认调度的加速比及其 95% 置信区间</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Its share of the model&apos;s time</source>
        <translation>在模型耗时中的占比</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>Its share of the model&apos;s FLOPs</source>
        <translation>在模型计算量中的占比</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>In one forward pass</source>
        <translation>一次前向传播中的调用次数</translation>
    </message>
    <message>
        <source>Of all its calls in one forward pass</source>
        <translation>一次前向传播中所有调用的总耗时</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>Inside the model</source>
        <translation>在模型中运行时的速率</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Of the time of one forward pass</source>
        <translation>在一次前向传播耗时中的占比</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Of its time, from the baseline&apos;s</source>
        <translation>耗时相对于基线的变化</translation>
    </message>
    <message>
        <source>Utilisation</source>
        <translation>利用率</translation>
    </message>
    <message>
        <source>The share of its time for which the arrays work</source>
        <translation>阵列工作时间在其耗时中的占比</translation>
    </message>
    <message>
        <source>DRAM</source>
        <translation>DRAM</translation>
    </message>
    <message>
        <source>Read and written</source>
        <translation>读写总量</translation>
    </message>
    <message>
        <source>Row hits</source>
        <translation>行命中率</translation>
    </message>
    <message>
        <source>The DRAM requests that found their row open</source>
        <translation>命中已打开行的 DRAM 请求</translation>
    </message>
    <message>
        <source>Written by</source>
        <translation>写入者</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Its live range: the first step and the last</source>
        <translation>存活的第一步和最后一步</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>Knob</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Energy</source>
        <translation>能耗</translation>
    </message>
    <message>
        <source>Of all its calls, estimated from counts of actions</source>
        <translation>其全部调用的能耗，根据操作次数估计</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合计</translation>
    </message>
</context>
<context>
    <name>Text</name>
    <message>
        <source>ns</source>
        <translation>ns</translation>
    </message>
    <message>
        <source>µs</source>
        <translation>µs</translation>
    </message>
    <message>
        <source>ms</source>
        <translation>ms</translation>
    </message>
    <message>
        <source>s</source>
        <translation>s</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>%1 min %2 s</source>
        <translation>%1 min %2 s</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1 h %2 min</translation>
    </message>
    <message>
        <source>B</source>
        <translation>B</translation>
    </message>
    <message>
        <source>kB</source>
        <translation>kB</translation>
    </message>
    <message>
        <source>MB</source>
        <translation>MB</translation>
    </message>
    <message>
        <source>GB</source>
        <translation>GB</translation>
    </message>
    <message>
        <source>TB</source>
        <translation>TB</translation>
    </message>
    <message>
        <source>FLOP</source>
        <translation>FLOP</translation>
    </message>
    <message>
        <source>kFLOP</source>
        <translation>kFLOP</translation>
    </message>
    <message>
        <source>MFLOP</source>
        <translation>MFLOP</translation>
    </message>
    <message>
        <source>GFLOP</source>
        <translation>GFLOP</translation>
    </message>
    <message>
        <source>TFLOP</source>
        <translation>TFLOP</translation>
    </message>
    <message>
        <source>%1/s</source>
        <translation>%1/s</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>%1×</source>
        <translation>%1×</translation>
    </message>
    <message numerus="yes">
        <source>%Ln thread(s)</source>
        <translation>
            <numerusform>%Ln 个线程</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln kernel(s)</source>
        <translation>
            <numerusform>%Ln 个内核</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln call(s)</source>
        <translation>
            <numerusform>%Ln 次调用</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln trial(s)</source>
        <translation>
            <numerusform>%Ln 次试验</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln node(s) on the reference interpreter</source>
        <translation>
            <numerusform>%Ln 个节点由参考解释器执行</numerusform>
        </translation>
    </message>
    <message>
        <source>Contraction</source>
        <translation>张量缩并</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>RowReduce</source>
        <translation>行归约</translation>
    </message>
    <message>
        <source>Map</source>
        <translation>映射</translation>
    </message>
    <message>
        <source>Fallback</source>
        <translation>回退</translation>
    </message>
    <message>
        <source>running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Did not compile: %1</source>
        <translation>编译失败：%1</translation>
    </message>
    <message>
        <source>Wrong result: %1</source>
        <translation>结果错误：%1</translation>
    </message>
    <message>
        <source>Crashed: %1</source>
        <translation>崩溃：%1</translation>
    </message>
    <message>
        <source>Timed out: %1</source>
        <translation>超时：%1</translation>
    </message>
    <message>
        <source>%1 = %2 (assumed)</source>
        <translation>%1 = %2（假定）</translation>
    </message>
    <message>
        <source>%1 = %2</source>
        <translation>%1 = %2</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>Against FP32, on %1: an output is finite in only one of the two</source>
        <translation>在%1上与 FP32 对比：某个输出仅在其中一种精度下为有限值</translation>
    </message>
    <message>
        <source>best schedules</source>
        <translation>最优调度</translation>
    </message>
    <message>
        <source>default schedules</source>
        <translation>默认调度</translation>
    </message>
    <message>
        <source>vendor-like schedules</source>
        <translation>仿厂商库调度</translation>
    </message>
    <message>
        <source>default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>hint</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>random</source>
        <translation>随机</translation>
    </message>
    <message>
        <source>step</source>
        <translation>步进</translation>
    </message>
    <message>
        <source>repair</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>breed</source>
        <translation>繁殖</translation>
    </message>
    <message>
        <source>evolve</source>
        <translation>进化</translation>
    </message>
    <message>
        <source>The arrays wait while the vector unit works</source>
        <translation>阵列等待向量单元计算</translation>
    </message>
    <message>
        <source>The arrays wait while a tile is loaded</source>
        <translation>阵列等待分块加载</translation>
    </message>
    <message>
        <source>The arrays wait while a tile is stored</source>
        <translation>阵列等待分块存储</translation>
    </message>
    <message>
        <source>The core waits for another</source>
        <translation>该核心等待其他核心</translation>
    </message>
    <message>
        <source>The kernel is being launched</source>
        <translation>内核正在启动</translation>
    </message>
    <message>
        <source>The core is done, and another is not</source>
        <translation>该核心已完成，其他核心尚未完成</translation>
    </message>
    <message>
        <source>Matrix</source>
        <translation>矩阵</translation>
    </message>
    <message>
        <source>Vector</source>
        <translation>向量</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>加载</translation>
    </message>
    <message>
        <source>Store</source>
        <translation>存储</translation>
    </message>
    <message>
        <source>Sync</source>
        <translation>同步</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Run %1</source>
        <translation>运行 %1</translation>
    </message>
    <message numerus="yes">
        <source>%1, %Ln core(s)</source>
        <translation>
            <numerusform>%1，%Ln 个核心</numerusform>
        </translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>by hand</source>
        <translation>手动</translation>
    </message>
    <message>
        <source>sweep</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>By hand</source>
        <translation>手动</translation>
    </message>
    <message>
        <source>no measurable gain</source>
        <translation>无可测收益</translation>
    </message>
    <message>
        <source>The cost of the precision is unknown: %1.</source>
        <translation>精度的代价未知：%1。</translation>
    </message>
    <message>
        <source>your data</source>
        <translation>您的数据</translation>
    </message>
    <message>
        <source>generated inputs, which are no measure of accuracy</source>
        <translation>生成的输入（不能衡量准确度）</translation>
    </message>
    <message>
        <source>Against FP32, on %1: KL %2, top-1 agreement %3</source>
        <translation>与 FP32 相比，基于%1：KL %2，top-1 一致率 %3</translation>
    </message>
    <message>
        <source>Against FP32, on %1: relative error %2, largest error %3</source>
        <translation>与 FP32 相比，基于%1：相对误差 %2，最大误差 %3</translation>
    </message>
    <message>
        <source>Seeded weights: the timings are the model&apos;s, but the outputs are not</source>
        <translation>随机权重：耗时与该模型一致，但输出不同</translation>
    </message>
    <message>
        <source>simulated</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>%1, simulated</source>
        <translation>%1，模拟</translation>
    </message>
    <message>
        <source>estimated</source>
        <translation>估算</translation>
    </message>
    <message>
        <source>simulated, not verified</source>
        <translation>模拟，未验证</translation>
    </message>
    <message>
        <source>not verified</source>
        <translation>未验证</translation>
    </message>
    <message>
        <source>simulated, verified</source>
        <translation>模拟，已验证</translation>
    </message>
    <message>
        <source>measured, verified</source>
        <translation>实测，已验证</translation>
    </message>
    <message>
        <source>%1, checked</source>
        <translation>%1，已检查</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>%1 tokens/s</source>
        <translation>%1 词元/秒</translation>
    </message>
    <message>
        <source>Search space</source>
        <translation>搜索空间</translation>
    </message>
    <message>
        <source>text of its own that the search did not see</source>
        <translation>搜索未见过的模型自生成文本</translation>
    </message>
    <message>
        <source>data that the search did not see</source>
        <translation>搜索未见过的数据</translation>
    </message>
    <message>
        <source>Mixed</source>
        <translation>混合</translation>
    </message>
    <message>
        <source>KL</source>
        <translation>KL</translation>
    </message>
    <message>
        <source>Relative error</source>
        <translation>相对误差</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Sum of kernels</source>
        <translation>内核时间之和</translation>
    </message>
    <message>
        <source>As given %1</source>
        <translation>原始 %1</translation>
    </message>
    <message>
        <source>Fusion %1</source>
        <translation>融合 %1</translation>
    </message>
    <message>
        <source>Precision %1</source>
        <translation>精度 %1</translation>
    </message>
    <message>
        <source>Schedules %1</source>
        <translation>调度 %1</translation>
    </message>
    <message>
        <source>Energy</source>
        <translation>能耗</translation>
    </message>
    <message>
        <source>Power</source>
        <translation>功率</translation>
    </message>
    <message>
        <source>Area</source>
        <translation>面积</translation>
    </message>
    <message>
        <source>nJ</source>
        <translation>nJ</translation>
    </message>
    <message>
        <source>µJ</source>
        <translation>µJ</translation>
    </message>
    <message>
        <source>mJ</source>
        <translation>mJ</translation>
    </message>
    <message>
        <source>J</source>
        <translation>J</translation>
    </message>
    <message>
        <source>kJ</source>
        <translation>kJ</translation>
    </message>
    <message>
        <source>mW</source>
        <translation>mW</translation>
    </message>
    <message>
        <source>W</source>
        <translation>W</translation>
    </message>
    <message>
        <source>kW</source>
        <translation>kW</translation>
    </message>
    <message>
        <source>mm²</source>
        <translation>mm²</translation>
    </message>
    <message>
        <source>Prefetch</source>
        <translation>预取</translation>
    </message>
    <message>
        <source>Arrays</source>
        <translation>阵列</translation>
    </message>
    <message>
        <source>Scratchpad</source>
        <translation>暂存器</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>互连</translation>
    </message>
    <message>
        <source>Static</source>
        <translation>静态</translation>
    </message>
    <message>
        <source>Link</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>Die links</source>
        <translation>芯粒间链路</translation>
    </message>
    <message>
        <source>Temper has only the times of this kernel. The Tuning and Trials tabs show them.</source>
        <translation>Temper 只有这个内核的耗时，可在“调优”和“试验”选项卡中查看。</translation>
    </message>
    <message>
        <source>File → Dimensions</source>
        <translation>文件 → 维度</translation>
    </message>
    <message>
        <source>the context in File → Dimensions</source>
        <translation>文件 → 维度中的上下文</translation>
    </message>
    <message>
        <source>cache_bits in File → Dimensions</source>
        <translation>文件 → 维度中的 cache_bits</translation>
    </message>
    <message>
        <source>File → Sample Data</source>
        <translation>文件 → 样本数据</translation>
    </message>
    <message>
        <source>the toolbar&apos;s precision</source>
        <translation>工具栏中的精度</translation>
    </message>
    <message>
        <source>the toolbar&apos;s target</source>
        <translation>工具栏中的目标</translation>
    </message>
    <message>
        <source>the toolbar&apos;s threads</source>
        <translation>工具栏中的线程数</translation>
    </message>
    <message>
        <source>the toolbar&apos;s cores</source>
        <translation>工具栏中的核心数</translation>
    </message>
    <message>
        <source>Run → Workers</source>
        <translation>运行 → 工作进程</translation>
    </message>
    <message>
        <source>Run → Training and Sparsity</source>
        <translation>运行 → 训练与稀疏</translation>
    </message>
    <message>
        <source>Run → Tune with Fusion</source>
        <translation>运行 → 调优并搜索融合</translation>
    </message>
    <message>
        <source>File → Open Project</source>
        <translation>文件 → 打开项目</translation>
    </message>
    <message>
        <source>a limit on KL</source>
        <translation>KL 上限</translation>
    </message>
    <message>
        <source>a limit on the relative error</source>
        <translation>相对误差上限</translation>
    </message>
    <message>
        <source>“What” in the export&apos;s dialog</source>
        <translation>导出对话框中的“内容”</translation>
    </message>
    <message>
        <source>folder for outputs</source>
        <translation>输出文件夹</translation>
    </message>
    <message>
        <source>“Steps”</source>
        <translation>“步骤”</translation>
    </message>
    <message>
        <source>“New tokens”</source>
        <translation>“新词元数”</translation>
    </message>
    <message>
        <source>“Overwrite existing files”</source>
        <translation>“覆盖已有文件”</translation>
    </message>
    <message>
        <source>simulated %1</source>
        <translation>模拟的 %1</translation>
    </message>
    <message>
        <source>the objective</source>
        <translation>优化目标</translation>
    </message>
    <message>
        <source>%1 as %2</source>
        <translation>%1（在%2）</translation>
    </message>
</context>
<context>
    <name>TimelineFrame</name>
    <message>
        <source>Stalls</source>
        <translation>停顿</translation>
    </message>
    <message>
        <source>Scratchpad</source>
        <translation>暂存器</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>激活值</translation>
    </message>
    <message>
        <source>GPU stream</source>
        <translation>GPU 流</translation>
    </message>
    <message>
        <source>Thread %1</source>
        <translation>线程 %1</translation>
    </message>
    <message>
        <source>Core %1</source>
        <translation>核心 %1</translation>
    </message>
</context>
<context>
    <name>ViewExport</name>
    <message>
        <source>Save as Picture…</source>
        <translation>另存为图片…</translation>
    </message>
    <message>
        <source>%1 is the project, or one of its models or samples. Choose another name.</source>
        <translation>%1 是项目本身或其模型、样本。请换一个名称。</translation>
    </message>
    <message>
        <source>%1 cannot be written: %2. Choose another name or folder.</source>
        <translation>无法写入 %1：%2。请选择其他名称或文件夹。</translation>
    </message>
    <message>
        <source>%1: end the name of a picture with .png, .svg or .pdf.</source>
        <translation>%1：图片名称须以 .png、.svg 或 .pdf 结尾。</translation>
    </message>
    <message>
        <source>Saving the table…</source>
        <translation>正在保存表格…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>main</name>
    <message>
        <source>Tunes the kernels of a Transformer.</source>
        <translation>对 Transformer 的内核进行调优。</translation>
    </message>
    <message>
        <source>The project to open or create.</source>
        <translation>要打开或创建的项目。</translation>
    </message>
    <message>
        <source>Default: the model&apos;s own.</source>
        <translation>默认：模型自身的精度。</translation>
    </message>
    <message>
        <source>Give one model at a time.</source>
        <translation>一次只能指定一个模型。</translation>
    </message>
    <message>
        <source>--dim %1: write it as NAME=N.</source>
        <translation>--dim %1：请写成 NAME=N 的形式。</translation>
    </message>
    <message>
        <source>A folder of real inputs.</source>
        <translation>存放真实输入的文件夹。</translation>
    </message>
    <message>
        <source>A Hugging Face folder, an ONNX or GGUF file, a recorded space, a built-in model or a project.</source>
        <translation>Hugging Face 文件夹、ONNX 或 GGUF 文件、已记录的空间、内置模型或项目。</translation>
    </message>
    <message>
        <source>A value for a symbolic dimension, or a range such as 1..512.</source>
        <translation>符号维度的取值，或 1..512 这样的范围。</translation>
    </message>
    <message>
        <source>Prefill and decode, with a KV cache for this many tokens.</source>
        <translation>预填充和解码，KV 缓存可容纳这么多词元。</translation>
    </message>
</context>
<context>
    <name>temper::gui::Background</name>
    <message>
        <source>There is not enough memory for this model. Try smaller dimensions.</source>
        <translation>内存不足，无法处理此模型。请尝试减小维度。</translation>
    </message>
    <message>
        <source>Temper has a bug; please report this message: %1</source>
        <translation>Temper 出现程序错误，请报告此消息：%1</translation>
    </message>
</context>
<context>
    <name>temper::gui::Banner</name>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>提示</translation>
    </message>
</context>
<context>
    <name>temper::gui::Classroom</name>
    <message>
        <source>Open a model or a recorded space, and select a kernel.</source>
        <translation>请打开模型或已记录空间，并选择一个内核。</translation>
    </message>
    <message>
        <source>A job is measuring on this machine. Try again when it has ended.</source>
        <translation>有任务正在本机上测量。请在其结束后重试。</translation>
    </message>
    <message>
        <source>Choose a run, and a kernel that has trials in it.</source>
        <translation>请选择一次运行，以及其中有试验的内核。</translation>
    </message>
    <message>
        <source>Every trial of this kernel failed.</source>
        <translation>此内核的所有试验均失败。</translation>
    </message>
    <message>
        <source>Measuring the landscape…</source>
        <translation>正在测量地形…</translation>
    </message>
    <message>
        <source>Stopped. Choose a landscape above.</source>
        <translation>已停止。请在上方选择地形。</translation>
    </message>
    <message>
        <source>Measuring the landscape: %1</source>
        <translation>正在测量地形：%1</translation>
    </message>
</context>
<context>
    <name>temper::gui::ClassroomView</name>
    <message>
        <source>Selected kernel, simulated or recorded</source>
        <translation>所选内核（模拟或已记录）</translation>
    </message>
    <message>
        <source>Selected kernel, on the toolbar&apos;s target</source>
        <translation>所选内核（工具栏中的目标）</translation>
    </message>
    <message>
        <source>Replay of the selected run</source>
        <translation>回放所选运行</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Cancel Saving</source>
        <translation>取消保存</translation>
    </message>
    <message>
        <source>A lesson, or a landscape of your own</source>
        <translation>课程，或您自己的地形</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>Run %1 Seeds</source>
        <translation>运行 %1 个种子</translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>Vertical axis</source>
        <translation>纵轴</translation>
    </message>
    <message>
        <source>Exercise</source>
        <translation>练习</translation>
    </message>
    <message>
        <source>Hides the landscape, so that you can spend the trials by hand</source>
        <translation>隐藏地形，由您手动用完试验次数</translation>
    </message>
    <message>
        <source>Full screen (F11). Space plays, the arrows step, Page Up and Down change the lesson, N uses the next seed, T runs many seeds, O hides the options, and Esc ends.</source>
        <translation>全屏 (F11)。空格播放，方向键单步，Page Up 和 Page Down 切换课程，N 使用下一个种子，T 运行多个种子，O 隐藏选项，Esc 退出。</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Export as a Web Page…</source>
        <translation>导出为网页…</translation>
    </message>
    <message>
        <source>Export as an Animation…</source>
        <translation>导出为动画…</translation>
    </message>
    <message>
        <source>Save as a Lesson</source>
        <translation>保存为课程</translation>
    </message>
    <message>
        <source>The file holds this landscape and these settings, so it needs neither the model nor the device.</source>
        <translation>文件包含这片地形和这些设置，因此不需要模型，也不需要设备。</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>正文</translation>
    </message>
    <message>
        <source>It opens as an exercise</source>
        <translation>以练习方式打开</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>课程</translation>
    </message>
</context>
<context>
    <name>temper::gui::CodePage</name>
    <message>
        <source>With headers</source>
        <translation>含头文件</translation>
    </message>
    <message>
        <source>Assembly</source>
        <translation>汇编</translation>
    </message>
    <message>
        <source>Tile program</source>
        <translation>分块程序</translation>
    </message>
    <message>
        <source>An illegal schedule has no code.</source>
        <translation>不合法的调度没有代码。</translation>
    </message>
    <message>
        <source>Compiling…</source>
        <translation>正在编译…</translation>
    </message>
    <message>
        <source>%1 blocks of %2 threads  ·  %3 registers  ·  %4 spilled  ·  %5 shared</source>
        <translation>%1 个线程块，每块 %2 个线程  ·  %3 个寄存器  ·  溢出 %4  ·  共享内存 %5</translation>
    </message>
    <message>
        <source>Form of the code</source>
        <translation>代码形式</translation>
    </message>
    <message>
        <source>Generated code</source>
        <translation>生成的代码</translation>
    </message>
    <message>
        <source>Generated code of the other schedule</source>
        <translation>另一调度生成的代码</translation>
    </message>
</context>
<context>
    <name>temper::gui::ComparisonView</name>
    <message>
        <source>How close to the best known time a run must come</source>
        <translation>运行结果须与已知最优接近到何种程度</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>New Comparison…</source>
        <translation>新建比较…</translation>
    </message>
    <message>
        <source>replayed</source>
        <translation>回放</translation>
    </message>
    <message>
        <source>Comparison %1</source>
        <translation>比较 %1</translation>
    </message>
    <message numerus="yes">
        <source>%Ln seed(s)</source>
        <translation>
            <numerusform>%Ln 个种子</numerusform>
        </translation>
    </message>
    <message>
        <source>Optimum</source>
        <translation>最优解</translation>
    </message>
    <message>
        <source>Best known</source>
        <translation>已知最优</translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最优</translation>
    </message>
    <message>
        <source>The mean over the seeds</source>
        <translation>各种子的均值</translation>
    </message>
    <message>
        <source>The 95% confidence interval of that mean</source>
        <translation>该均值的 95% 置信区间</translation>
    </message>
    <message>
        <source>Share of best</source>
        <translation>相对最优</translation>
    </message>
    <message>
        <source>The best known time divided by the strategy&apos;s time</source>
        <translation>已知最优时间除以该策略的时间</translation>
    </message>
    <message>
        <source>Within %1</source>
        <translation>差距 %1 以内</translation>
    </message>
    <message>
        <source>The runs that came within the threshold of the best known time</source>
        <translation>与已知最优时间的差距在阈值以内的运行</translation>
    </message>
    <message>
        <source>Trials to %1</source>
        <translation>达到 %1 的试验数</translation>
    </message>
    <message>
        <source>The median number of trials until then</source>
        <translation>达到接近所需试验次数的中位数</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>The time of one run&apos;s search</source>
        <translation>单次运行的搜索耗时</translation>
    </message>
    <message>
        <source>Time per proposal</source>
        <translation>每次提议耗时</translation>
    </message>
    <message>
        <source>The time that the strategy takes to propose one schedule</source>
        <translation>策略提议一个调度所用的时间</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>The peak of the search and its worker</source>
        <translation>搜索及其工作进程的内存峰值</translation>
    </message>
    <message>
        <source>Search memory</source>
        <translation>搜索内存</translation>
    </message>
    <message>
        <source>How far the search&apos;s own memory rose</source>
        <translation>搜索自身的内存增量</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Runs still to finish: %1.</source>
        <translation>尚未完成的运行：%1。</translation>
    </message>
    <message>
        <source>%1 beats %2 (p = %3).</source>
        <translation>%1 优于 %2（p = %3）。</translation>
    </message>
    <message>
        <source>No other difference is significant.</source>
        <translation>其他差异均不显著。</translation>
    </message>
    <message>
        <source>No difference can be significant with fewer than %1 seeds.</source>
        <translation>种子少于 %1 个时，差异不可能达到显著水平。</translation>
    </message>
    <message>
        <source>No difference is significant.</source>
        <translation>差异均不显著。</translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>By trial</source>
        <translation>按试验</translation>
    </message>
    <message>
        <source>By time</source>
        <translation>按时间</translation>
    </message>
    <message>
        <source>Best so far: mean and 95% confidence band</source>
        <translation>当前最优：均值及 95% 置信带</translation>
    </message>
    <message>
        <source>Results by strategy</source>
        <translation>各策略的结果</translation>
    </message>
    <message>
        <source>Press New Comparison to run strategies on equal budgets, over several seeds.</source>
        <translation>点击“新建比较”，以相同预算和多个种子运行各策略。</translation>
    </message>
    <message>
        <source>They will take about %1.</source>
        <translation>大约还需 %1。</translation>
    </message>
    <message>
        <source>The verdict comes at the end.</source>
        <translation>结论在全部结束后给出。</translation>
    </message>
</context>
<context>
    <name>temper::gui::ConvergencePlot</name>
    <message>
        <source>Seconds</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Slower</source>
        <translation>过慢</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最优</translation>
    </message>
    <message>
        <source>Kept</source>
        <translation>已保留</translation>
    </message>
    <message>
        <source>Model: the sum of its kernels</source>
        <translation>模型：各内核之和</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>屋顶线</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>Trial %1 of %2</source>
        <translation>%2 的第 %1 次试验</translation>
    </message>
    <message>
        <source>Move: %1</source>
        <translation>动作：%1</translation>
    </message>
    <message>
        <source>%1 = %2</source>
        <translation>%1 = %2</translation>
    </message>
</context>
<context>
    <name>temper::gui::EditMenu</name>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Rename or Annotate…</source>
        <translation>重命名或添加备注(&amp;R)…</translation>
    </message>
    <message>
        <source>F2</source>
        <translation>F2</translation>
    </message>
    <message>
        <source>&amp;Settings of the Run…</source>
        <translation>运行设置(&amp;S)…</translation>
    </message>
    <message>
        <source>Ctrl+I</source>
        <translation>Ctrl+I</translation>
    </message>
    <message>
        <source>&amp;Delete…</source>
        <translation>删除(&amp;D)…</translation>
    </message>
    <message>
        <source>Ctrl+Del</source>
        <translation>Ctrl+Del</translation>
    </message>
    <message>
        <source>Use the Run as the &amp;Baseline</source>
        <translation>将此运行设为基线(&amp;B)</translation>
    </message>
    <message>
        <source>Ctrl+B</source>
        <translation>Ctrl+B</translation>
    </message>
    <message>
        <source>&amp;Clear the Baseline</source>
        <translation>清除基线(&amp;C)</translation>
    </message>
    <message>
        <source>Ctrl+Shift+B</source>
        <translation>Ctrl+Shift+B</translation>
    </message>
</context>
<context>
    <name>temper::gui::ExplorePanel</name>
    <message>
        <source>%1: “%2” is not a number above 0.</source>
        <translation>%1：“%2”不是大于 0 的数。</translation>
    </message>
    <message>
        <source>The models that a design must run</source>
        <translation>设计必须运行的模型</translation>
    </message>
    <message>
        <source>The whole Pareto front</source>
        <translation>整个帕累托前沿</translation>
    </message>
    <message>
        <source>The least latency</source>
        <translation>延迟最低</translation>
    </message>
    <message>
        <source>The least energy</source>
        <translation>能耗最低</translation>
    </message>
    <message>
        <source>The least power</source>
        <translation>功率最低</translation>
    </message>
    <message>
        <source>The least area</source>
        <translation>面积最小</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Search for</source>
        <translation>搜索目标</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>Tokens a second, at least</source>
        <translation>每秒 token 数下限</translation>
    </message>
    <message>
        <source>Latency in ms, at most</source>
        <translation>延迟上限，ms</translation>
    </message>
    <message>
        <source>Power in W, at most</source>
        <translation>功率上限，W</translation>
    </message>
    <message>
        <source>Area in mm², at most</source>
        <translation>面积上限，mm²</translation>
    </message>
    <message>
        <source>Explore designs</source>
        <translation>探索设计</translation>
    </message>
    <message>
        <source>Explore a File…</source>
        <translation>探索文件…</translation>
    </message>
    <message>
        <source>List several values in any field, as in 8, 16, 32.</source>
        <translation>在任一字段中列出多个值，例如 8, 16, 32。</translation>
    </message>
    <message>
        <source>Designs: %1. The toolbar&apos;s strategy and budget apply.</source>
        <translation>设计数：%1。使用工具栏中的策略和预算。</translation>
    </message>
    <message>
        <source>Open a model, and tick it here.</source>
        <translation>请打开一个模型并在此勾选。</translation>
    </message>
    <message>
        <source>What to search for</source>
        <translation>搜索目标</translation>
    </message>
    <message>
        <source>Explore</source>
        <translation>探索</translation>
    </message>
</context>
<context>
    <name>temper::gui::ExportMenu</name>
    <message>
        <source>E&amp;xport</source>
        <translation>导出(&amp;X)</translation>
    </message>
    <message>
        <source>&amp;Code…</source>
        <translation>代码(&amp;C)…</translation>
    </message>
    <message>
        <source>Ctrl+E</source>
        <translation>Ctrl+E</translation>
    </message>
    <message>
        <source>&amp;Trials of the Run…</source>
        <translation>本次运行的试验(&amp;T)…</translation>
    </message>
    <message>
        <source>Best &amp;Schedules…</source>
        <translation>最佳调度(&amp;S)…</translation>
    </message>
    <message>
        <source>Export Schedules</source>
        <translation>导出调度</translation>
    </message>
    <message>
        <source>&amp;Import Schedules…</source>
        <translation>导入调度(&amp;I)…</translation>
    </message>
    <message>
        <source>Schedules in %1: %2</source>
        <translation>%1 中的调度数：%2</translation>
    </message>
    <message>
        <source>Import Schedules</source>
        <translation>导入调度</translation>
    </message>
    <message>
        <source>Imported: %1. Already there: %2.</source>
        <translation>已导入：%1。已存在：%2。</translation>
    </message>
    <message>
        <source>Kernels for which the project has another schedule: %1. Replace those too?</source>
        <translation>项目中已有其他调度的内核：%1 个。是否一并替换？</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Simulate an &amp;NPU&apos;s Export…</source>
        <translation>模拟 NPU 的导出结果(&amp;N)…</translation>
    </message>
    <message>
        <source>Left out as illegal for their kernels: %1.</source>
        <translation>因对其内核不合法而略过：%1 个。</translation>
    </message>
</context>
<context>
    <name>temper::gui::FileMenu</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open Model…</source>
        <translation>打开模型(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Built-in Model</source>
        <translation>内置模型(&amp;B)</translation>
    </message>
    <message>
        <source>Open Block or &amp;Kernel…</source>
        <translation>打开模块或内核(&amp;K)…</translation>
    </message>
    <message>
        <source>Ctrl+K</source>
        <translation>Ctrl+K</translation>
    </message>
    <message>
        <source>&amp;Dimensions…</source>
        <translation>维度(&amp;D)…</translation>
    </message>
    <message>
        <source>Ctrl+D</source>
        <translation>Ctrl+D</translation>
    </message>
    <message>
        <source>Open NP&amp;U…</source>
        <translation>打开 NPU(&amp;U)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>Ctrl+Q</source>
        <translation>Ctrl+Q</translation>
    </message>
    <message>
        <source>&amp;New Project…</source>
        <translation>新建项目(&amp;N)…</translation>
    </message>
    <message>
        <source>New Project</source>
        <translation>新建项目</translation>
    </message>
    <message>
        <source>Open &amp;Project…</source>
        <translation>打开项目(&amp;P)…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+O</source>
        <translation>Ctrl+Shift+O</translation>
    </message>
    <message>
        <source>&amp;Recent Projects</source>
        <translation>最近的项目(&amp;R)</translation>
    </message>
    <message>
        <source>Open De&amp;fault Project</source>
        <translation>打开默认项目(&amp;F)</translation>
    </message>
    <message>
        <source>Save a &amp;Copy…</source>
        <translation>保存副本(&amp;C)…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+S</source>
        <translation>Ctrl+Shift+S</translation>
    </message>
    <message>
        <source>Save a Copy</source>
        <translation>保存副本</translation>
    </message>
    <message>
        <source>A job is working on this project. Stop it, and empty the queue, before you open another.</source>
        <translation>有任务正在处理此项目。请先停止该任务并清空队列，再打开其他项目。</translation>
    </message>
    <message>
        <source>%1 already exists. Choose another name, or use Open Project.</source>
        <translation>%1 已存在。请选择其他名称，或使用“打开项目”。</translation>
    </message>
    <message>
        <source>Open &amp;Model Folder…</source>
        <translation>打开模型文件夹(&amp;M)…</translation>
    </message>
    <message>
        <source>&amp;Sample Data…</source>
        <translation>样本数据(&amp;S)…</translation>
    </message>
</context>
<context>
    <name>temper::gui::FindingsList</name>
    <message>
        <source>Tune This Kernel</source>
        <translation>调优此内核</translation>
    </message>
    <message>
        <source>Show Tiles</source>
        <translation>显示分块</translation>
    </message>
    <message>
        <source>Try Mixed Precision</source>
        <translation>尝试混合精度</translation>
    </message>
    <message>
        <source>Tune with Fusion</source>
        <translation>调优并搜索融合</translation>
    </message>
    <message>
        <source>Show in the Graph</source>
        <translation>在计算图中显示</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
    <message>
        <source>No rule finds a cause that is worth 1% of the pass.</source>
        <translation>没有规则发现占一次前向传播 1% 以上的原因。</translation>
    </message>
    <message>
        <source>Up to %1 at stake.</source>
        <translation>最多可省 %1。</translation>
    </message>
    <message>
        <source>%1 of the pass</source>
        <translation>占前向传播的 %1</translation>
    </message>
    <message>
        <source>Change the NPU</source>
        <translation>修改 NPU</translation>
    </message>
</context>
<context>
    <name>temper::gui::FormDialog</name>
    <message>
        <source>Browse</source>
        <translation>浏览</translation>
    </message>
</context>
<context>
    <name>temper::gui::GoalBar</name>
    <message>
        <source>Fastest</source>
        <translation>最快</translation>
    </message>
    <message>
        <source>Smallest</source>
        <translation>最小</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>KL for logits, and otherwise the relative error</source>
        <translation>logits 用 KL，其他输出用相对误差</translation>
    </message>
    <message>
        <source>The most that the model may lose against FP32</source>
        <translation>模型相对 FP32 允许的最大损失</translation>
    </message>
    <message>
        <source>on your sample data</source>
        <translation>基于你的样本数据</translation>
    </message>
    <message>
        <source>on text that the model writes, unless you give File → Sample Data</source>
        <translation>基于模型自己生成的文本，除非通过“文件 → 样本数据”提供数据</translation>
    </message>
    <message>
        <source>It needs real inputs. Choose File → Sample Data.</source>
        <translation>需要真实输入。请选择“文件 → 样本数据”。</translation>
    </message>
    <message>
        <source>Objective</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>With a limit, Tune first searches which activations to compute again</source>
        <translation>设置上限后，调优会先搜索要重新计算哪些激活值</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>Memory ≤</source>
        <translation>内存 ≤</translation>
    </message>
</context>
<context>
    <name>temper::gui::GraphCanvas</name>
    <message>
        <source>Graph of the model</source>
        <translation>模型的计算图</translation>
    </message>
    <message>
        <source>Fused into %1</source>
        <translation>已融合到 %1</translation>
    </message>
</context>
<context>
    <name>temper::gui::GraphView</name>
    <message>
        <source>Show repeated layers once. A double click closes their frame into one box.</source>
        <translation>重复的层只显示一次。双击可将其外框收起为一个方框。</translation>
    </message>
    <message>
        <source>Search names and shapes</source>
        <translation>搜索名称和形状</translation>
    </message>
    <message>
        <source>A recorded space has no graph. Press Tune to search it.</source>
        <translation>已记录空间没有计算图。点击“调优”可对其搜索。</translation>
    </message>
    <message>
        <source>This model was stored without its graph. Open it again, or tune it.</source>
        <translation>此模型保存时未包含计算图。请重新打开或对其调优。</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Why it is not fused</source>
        <translation>未融合的原因</translation>
    </message>
    <message>
        <source>Laying out the graph…</source>
        <translation>正在布局计算图…</translation>
    </message>
    <message>
        <source>Match %1 of %2. Enter goes to the next.</source>
        <translation>第 %1 个匹配项，共 %2 个。按 Enter 转到下一个。</translation>
    </message>
    <message>
        <source>Nothing matches.</source>
        <translation>无匹配项。</translation>
    </message>
    <message>
        <source>Ctrl+wheel or W, S to zoom</source>
        <translation>Ctrl+滚轮或 W、S 缩放</translation>
    </message>
    <message>
        <source>F to fit</source>
        <translation>F 适应窗口</translation>
    </message>
    <message>
        <source>Show the graph</source>
        <translation>计算图显示方式</translation>
    </message>
    <message>
        <source>Fused kernels</source>
        <translation>融合后的内核</translation>
    </message>
    <message>
        <source>As imported</source>
        <translation>导入时原样</translation>
    </message>
    <message>
        <source>Fold layers</source>
        <translation>折叠层</translation>
    </message>
    <message>
        <source>Remarks</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Open a model to see its graph.</source>
        <translation>打开模型以查看其计算图。</translation>
    </message>
    <message>
        <source>Red shows the share of the time</source>
        <translation>越红耗时越多</translation>
    </message>
    <message>
        <source>Red shows the share of the FLOPs</source>
        <translation>越红计算量越大</translation>
    </message>
    <message>
        <source>Red shows a layer&apos;s share of the loss, once a run has measured it</source>
        <translation>测量之后，红色表示各层在损失中的占比</translation>
    </message>
    <message>
        <source>These are designs of an NPU. The Tuning tab plots them.</source>
        <translation>这些是 NPU 的设计，可在“调优”标签页中查看。</translation>
    </message>
</context>
<context>
    <name>temper::gui::HelpMenu</name>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation>快捷键(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;About Temper</source>
        <translation>关于 Temper(&amp;A)</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>按键</translation>
    </message>
    <message>
        <source>Zoom a plot, the graph or the timeline</source>
        <translation>缩放图表、计算图或时间线</translation>
    </message>
    <message>
        <source>Pan it</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Fit it</source>
        <translation>适应窗口</translation>
    </message>
    <message>
        <source>Search the graph</source>
        <translation>搜索计算图</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>About Temper</source>
        <translation>关于 Temper</translation>
    </message>
    <message>
        <source>Temper %1 tunes the kernels of Transformers.

It is free software, under the GNU General Public License, version 3 or later. Its Spanish and Chinese are model-translated.</source>
        <translation>Temper %1 用于对 Transformer 的内核进行调优。

本程序是自由软件，依据 GNU 通用公共许可证第 3 版或更高版本发布。其西班牙语和中文界面由模型翻译。</translation>
    </message>
    <message>
        <source>Go from node to node, track to track, or value to value</source>
        <translation>在节点、轨道或取值之间移动</translation>
    </message>
    <message>
        <source>Go from slice to slice, or axis to axis</source>
        <translation>在片段或坐标轴之间移动</translation>
    </message>
    <message>
        <source>Play or pause in the classroom</source>
        <translation>在课堂中播放或暂停</translation>
    </message>
    <message>
        <source>Present the classroom on the full screen</source>
        <translation>全屏演示课堂</translation>
    </message>
    <message>
        <source>Close or open a layer of the graph</source>
        <translation>折叠或展开计算图中的层</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>Use the classroom&apos;s next seed, or run many seeds</source>
        <translation>使用课堂的下一个种子，或运行多个种子</translation>
    </message>
    <message>
        <source>Clear a filter or a measurement</source>
        <translation>清除筛选或测量</translation>
    </message>
    <message>
        <source>Save the plot or the table that has the focus</source>
        <translation>保存当前获得焦点的图表或表格</translation>
    </message>
    <message>
        <source>&amp;Manual for This View</source>
        <translation>此视图的手册(&amp;M)</translation>
    </message>
    <message>
        <source>Hide or show the options while presenting</source>
        <translation>演示时隐藏或显示选项</translation>
    </message>
</context>
<context>
    <name>temper::gui::ImportanceTable</name>
    <message>
        <source>Importance of the knobs</source>
        <translation>参数重要性</translation>
    </message>
    <message>
        <source>Importance needs %1 with different times.</source>
        <translation>计算重要性需要耗时不同的 %1。</translation>
    </message>
    <message>
        <source>Knob</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Its share of the differences in time between these trials</source>
        <translation>对这些试验间耗时差异的贡献占比</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
</context>
<context>
    <name>temper::gui::Inspector</name>
    <message>
        <source>Open a model to inspect its kernels.</source>
        <translation>打开模型以查看其内核。</translation>
    </message>
    <message>
        <source>Trial %1</source>
        <translation>试验 %1</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最优</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Family</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>加速比</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>%1, %2 failed</source>
        <translation>%1，%2 次失败</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>From the baseline</source>
        <translation>相对基线</translation>
    </message>
    <message>
        <source>From the default</source>
        <translation>相对默认</translation>
    </message>
    <message>
        <source>From the best</source>
        <translation>相对最优</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>动作</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>采样数</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>端口</translation>
    </message>
    <message>
        <source>input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步进</translation>
    </message>
    <message>
        <source>No code is generated for this operator. It runs on the reference interpreter, untuned.</source>
        <translation>不会为此算子生成代码。它由参考解释器执行，不作调优。</translation>
    </message>
    <message>
        <source>Press Tune, or choose a run, to see its best schedule.</source>
        <translation>点击“调优”或选择一次运行，以查看其最优调度。</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>调度</translation>
    </message>
    <message>
        <source>95% interval</source>
        <translation>95% 置信区间</translation>
    </message>
    <message>
        <source>It is pinned: the model runs with the pinned schedule, whatever a search finds.</source>
        <translation>已固定：无论搜索结果如何，模型都使用固定的调度。</translation>
    </message>
    <message>
        <source>It needs no kernel: it is folded into the indexing of its neighbours.</source>
        <translation>它不需要内核：已并入相邻内核的索引计算。</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOP</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>字节数</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>Share of roofline</source>
        <translation>屋顶线达成率</translation>
    </message>
    <message>
        <source>Time into run</source>
        <translation>运行时刻</translation>
    </message>
    <message>
        <source>Parent trial</source>
        <translation>父试验</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Loss at 1% of noise</source>
        <translation>1% 噪声下的损失</translation>
    </message>
    <message>
        <source>Best format</source>
        <translation>最佳格式</translation>
    </message>
</context>
<context>
    <name>temper::gui::JobRunner</name>
    <message>
        <source>%1 on %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Tune %1 with %2</source>
        <translation>使用 %2 调优 %1</translation>
    </message>
    <message>
        <source>Profile %1</source>
        <translation>剖析 %1</translation>
    </message>
    <message>
        <source>Run %1</source>
        <translation>运行 %1</translation>
    </message>
    <message>
        <source>The outputs are in these files:</source>
        <translation>输出位于以下文件中：</translation>
    </message>
    <message>
        <source>Kernels with tuned schedules: %1</source>
        <translation>使用已调优调度的内核：%1</translation>
    </message>
    <message>
        <source>They are NOT as expected: the largest difference is %1.</source>
        <translation>输出不符合预期：最大差值为 %1。</translation>
    </message>
    <message>
        <source>They are as expected: the largest difference is %1.</source>
        <translation>输出符合预期：最大差值为 %1。</translation>
    </message>
    <message>
        <source>Self-test of %1</source>
        <translation>%1 自检</translation>
    </message>
    <message>
        <source>Passed: %1. Failed: %2.</source>
        <translation>通过：%1。失败：%2。</translation>
    </message>
    <message>
        <source>Seed %1: %2</source>
        <translation>种子 %1：%2</translation>
    </message>
    <message>
        <source>Resume run %1</source>
        <translation>继续运行 %1</translation>
    </message>
    <message>
        <source>Extend run %1</source>
        <translation>延长运行 %1</translation>
    </message>
    <message>
        <source>Compare strategies: %1</source>
        <translation>比较策略：%1</translation>
    </message>
    <message>
        <source>Generate with %1</source>
        <translation>用 %1 生成</translation>
    </message>
    <message>
        <source>Prefill: %1</source>
        <translation>预填充：%1</translation>
    </message>
    <message>
        <source>Decode: %1</source>
        <translation>解码：%1</translation>
    </message>
    <message>
        <source>KV cache %1</source>
        <translation>KV 缓存 %1</translation>
    </message>
    <message>
        <source>Explore NPUs with %1</source>
        <translation>用 %1 探索 NPU</translation>
    </message>
    <message>
        <source>Train %1</source>
        <translation>训练 %1</translation>
    </message>
    <message>
        <source>The loss, the gradients and the new weights are in %1</source>
        <translation>损失、梯度和新的权重位于 %1</translation>
    </message>
    <message>
        <source>Step %1: loss %2</source>
        <translation>第 %1 步：损失 %2</translation>
    </message>
    <message>
        <source>The queue still has the jobs from last time. Press Resume to go on with them.</source>
        <translation>队列中还有上次的任务。按“继续”即可接着运行。</translation>
    </message>
    <message>
        <source>Portability study</source>
        <translation>可移植性研究</translation>
    </message>
    <message>
        <source>Resume study %1</source>
        <translation>继续研究 %1</translation>
    </message>
    <message>
        <source>Export %1</source>
        <translation>导出 %1</translation>
    </message>
    <message>
        <source>Kernels with tuned schedules: %1 of %2. README.md says how to use these files:</source>
        <translation>使用已调优调度的内核：%1 个，共 %2 个。README.md 说明了这些文件的用法：</translation>
    </message>
    <message>
        <source>%1 is pinned, and not tuned.</source>
        <translation>%1 是固定的，未经调优。</translation>
    </message>
    <message>
        <source>Simulate %1</source>
        <translation>模拟 %1</translation>
    </message>
    <message>
        <source>Functional simulation was skipped, since it would take too long.</source>
        <translation>功能仿真耗时过长，已跳过。</translation>
    </message>
    <message>
        <source>The outputs are right: the largest difference is %1.</source>
        <translation>输出正确：最大差值为 %1。</translation>
    </message>
    <message>
        <source>The outputs are WRONG: the largest difference is %1.</source>
        <translation>输出错误：最大差值为 %1。</translation>
    </message>
    <message>
        <source>%1, in %2 simulated cycles</source>
        <translation>%1，共 %2 个模拟周期</translation>
    </message>
    <message>
        <source>Serve %1</source>
        <translation>推理服务：%1</translation>
    </message>
</context>
<context>
    <name>temper::gui::KernelTable</name>
    <message>
        <source>Open a model to see its kernels.</source>
        <translation>打开模型以查看其内核。</translation>
    </message>
</context>
<context>
    <name>temper::gui::KnobPanel</name>
    <message>
        <source>Values: %1. Default: %2.</source>
        <translation>取值：%1。默认：%2。</translation>
    </message>
</context>
<context>
    <name>temper::gui::KnobSweepMap</name>
    <message>
        <source>Heat map of the sweep</source>
        <translation>扫描热力图</translation>
    </message>
</context>
<context>
    <name>temper::gui::KnobSweepPage</name>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>Choose one knob or two, and press Sweep. Each value is measured, and kept as a trial.</source>
        <translation>选择一到两个参数，然后点击“扫描”。每个取值都会被测量并保存为一次试验。</translation>
    </message>
    <message>
        <source>%1 of %2 measured</source>
        <translation>已测量 %1 / %2</translation>
    </message>
    <message>
        <source>A click loads a schedule</source>
        <translation>点击可加载调度</translation>
    </message>
    <message>
        <source>The knob to sweep</source>
        <translation>要扫描的参数</translation>
    </message>
    <message>
        <source>A second knob</source>
        <translation>第二个参数</translation>
    </message>
    <message>
        <source>Time of one call</source>
        <translation>单次调用耗时</translation>
    </message>
</context>
<context>
    <name>temper::gui::LayerTree</name>
    <message>
        <source>Time by layer</source>
        <translation>各层用时</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>层</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>In one forward pass</source>
        <translation>一次前向传播中的调用次数</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Of all its calls in one forward pass</source>
        <translation>一次前向传播中所有调用的总耗时</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Of the time of one forward pass</source>
        <translation>在一次前向传播耗时中的占比</translation>
    </message>
</context>
<context>
    <name>temper::gui::MainWindow</name>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>检查器</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
</context>
<context>
    <name>temper::gui::ManualWindow</name>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目录</translation>
    </message>
</context>
<context>
    <name>temper::gui::MemoryChart</name>
    <message>
        <source>Memory in the training step</source>
        <translation>训练步中的内存</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步进</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Gradients</source>
        <translation>梯度</translation>
    </message>
    <message>
        <source>Optimiser state</source>
        <translation>优化器状态</translation>
    </message>
    <message>
        <source>Saved activations</source>
        <translation>保存的激活值</translation>
    </message>
    <message>
        <source>Temporaries</source>
        <translation>临时数据</translation>
    </message>
    <message>
        <source>%1 in step %2: %3</source>
        <translation>第 %2 步的%1：%3</translation>
    </message>
</context>
<context>
    <name>temper::gui::MemoryPlot</name>
    <message>
        <source>Seconds</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Worker</source>
        <translation>工作进程</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
</context>
<context>
    <name>temper::gui::ModelHeader</name>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>%1 of weights</source>
        <translation>权重 %1</translation>
    </message>
    <message>
        <source>%1 of activations</source>
        <translation>激活值 %1</translation>
    </message>
    <message>
        <source>A recorded space: its trials are replayed from the file, not measured</source>
        <translation>已记录空间：试验从文件回放，并非实测</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>剖析</translation>
    </message>
    <message>
        <source>Baseline: %1, with trial %2 of %3</source>
        <translation>基线：%1，采用 %3 的第 %2 次试验</translation>
    </message>
    <message>
        <source>Baseline: %1</source>
        <translation>基线：%1</translation>
    </message>
    <message>
        <source>of another model, %1</source>
        <translation>属于另一模型 %1</translation>
    </message>
    <message>
        <source>The machine was disturbed, so these times are not reliable. Tune again when it is idle.</source>
        <translation>机器受到干扰，这些时间不可靠。请在空闲时重新调优。</translation>
    </message>
    <message>
        <source>%1 of seeded weights</source>
        <translation>随机权重 %1</translation>
    </message>
    <message>
        <source>data from %1</source>
        <translation>数据来自 %1</translation>
    </message>
    <message>
        <source>Try Mixed Precision</source>
        <translation>尝试混合精度</translation>
    </message>
    <message>
        <source>a search of its plans</source>
        <translation>对其方案的搜索</translation>
    </message>
    <message>
        <source>%1 above the roofline</source>
        <translation>高出屋顶线 %1</translation>
    </message>
    <message>
        <source>You chose trial %1. These figures are of the best plan. %2</source>
        <translation>你选择了试验 %1。以下数据属于最佳方案。%2</translation>
    </message>
    <message>
        <source>Designs: %1</source>
        <translation>设计数：%1</translation>
    </message>
    <message>
        <source>latency and energy for one token, and power at %1</source>
        <translation>延迟和能耗按一个 token 计，功率按 %1 计</translation>
    </message>
    <message>
        <source>Your own kernel, which a Python function builds and times</source>
        <translation>你自己的内核，由 Python 函数构建并计时</translation>
    </message>
</context>
<context>
    <name>temper::gui::NpuView</name>
    <message>
        <source>Start from</source>
        <translation>基于</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Save the NPU</source>
        <translation>保存 NPU</translation>
    </message>
    <message>
        <source>Start from a built-in NPU</source>
        <translation>基于内置 NPU 创建</translation>
    </message>
    <message>
        <source>Save and Use…</source>
        <translation>保存并使用…</translation>
    </message>
</context>
<context>
    <name>temper::gui::Pages</name>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Kinds of comparison</source>
        <translation>比较类型</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Strategies</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>Serving</source>
        <translation>推理服务</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>计算图</translation>
    </message>
    <message>
        <source>Tuning</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>剖析</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>NPU</source>
        <translation>NPU</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>调度</translation>
    </message>
    <message>
        <source>Classroom</source>
        <translation>课堂</translation>
    </message>
    <message>
        <source>Portability</source>
        <translation>可移植性</translation>
    </message>
</context>
<context>
    <name>temper::gui::ParallelPlot</name>
    <message>
        <source>Parallel coordinates</source>
        <translation>平行坐标图</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
</context>
<context>
    <name>temper::gui::ParetoChart</name>
    <message>
        <source>Plans. Click one to run the model with it.</source>
        <translation>方案。点击其一即可用于该模型。</translation>
    </message>
    <message>
        <source>%1, upper estimate</source>
        <translation>%1（上限估计）</translation>
    </message>
    <message>
        <source>Trial %1</source>
        <translation>试验 %1</translation>
    </message>
    <message>
        <source>Pareto front</source>
        <translation>帕累托前沿</translation>
    </message>
    <message>
        <source>Over the budget</source>
        <translation>超出预算</translation>
    </message>
    <message>
        <source>Within it</source>
        <translation>预算之内</translation>
    </message>
    <message>
        <source>Chosen</source>
        <translation>已选</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>预算</translation>
    </message>
    <message>
        <source>Designs</source>
        <translation>设计</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>%1, estimated</source>
        <translation>%1（估计）</translation>
    </message>
    <message>
        <source>Over a limit</source>
        <translation>超出限制</translation>
    </message>
    <message>
        <source>Dominated</source>
        <translation>被支配</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>上限</translation>
    </message>
    <message>
        <source>Vertical axis</source>
        <translation>纵轴</translation>
    </message>
    <message>
        <source>Save as NPU…</source>
        <translation>保存为 NPU…</translation>
    </message>
</context>
<context>
    <name>temper::gui::PlaybackCanvas</name>
    <message>
        <source>Strategies on a landscape</source>
        <translation>地形上的各策略</translation>
    </message>
</context>
<context>
    <name>temper::gui::Player</name>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Step back</source>
        <translation>后退一步</translation>
    </message>
    <message>
        <source>Play or pause</source>
        <translation>播放或暂停</translation>
    </message>
    <message>
        <source>Step forward</source>
        <translation>前进一步</translation>
    </message>
    <message>
        <source>Position</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>%1/s</source>
        <translation>%1/s</translation>
    </message>
</context>
<context>
    <name>temper::gui::ProfileView</name>
    <message>
        <source>Kernels in the pass</source>
        <translation>前向传播中的内核</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>屋顶线</translation>
    </message>
    <message>
        <source>Memory peak</source>
        <translation>内存峰值</translation>
    </message>
    <message>
        <source>Stalls by cause</source>
        <translation>停顿原因</translation>
    </message>
    <message>
        <source>Stalls</source>
        <translation>停顿</translation>
    </message>
    <message>
        <source>W, S zoom</source>
        <translation>W、S 缩放</translation>
    </message>
    <message>
        <source>A, D pan</source>
        <translation>A、D 平移</translation>
    </message>
    <message>
        <source>F fits</source>
        <translation>F 适应窗口</translation>
    </message>
    <message>
        <source>a drag measures</source>
        <translation>拖动测量</translation>
    </message>
    <message>
        <source>Simulated pass</source>
        <translation>模拟的前向传播</translation>
    </message>
    <message>
        <source>Median pass</source>
        <translation>耗时居中的前向传播</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>%1 cycles</source>
        <translation>%1 个周期</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>baseline %1</source>
        <translation>基线 %1</translation>
    </message>
    <message>
        <source>with the weights</source>
        <translation>含权重</translation>
    </message>
    <message>
        <source>default %1</source>
        <translation>默认 %1</translation>
    </message>
    <message>
        <source>needs a baseline</source>
        <translation>需要基线</translation>
    </message>
    <message>
        <source>%1 of activations in step %2, %3</source>
        <translation>第 %2 步（%3）的激活值为 %1</translation>
    </message>
    <message>
        <source>A recorded space has only times, and no code to profile.</source>
        <translation>已记录空间只有耗时数据，没有可剖析的代码。</translation>
    </message>
    <message>
        <source>Press Tune, or choose Profile in the Run menu, and the model&apos;s timeline appears here.</source>
        <translation>点击“调优”或在“运行”菜单中选择“剖析”，模型的时间线将显示在此处。</translation>
    </message>
    <message>
        <source>The timeline of the tuned model appears here when the run ends.</source>
        <translation>运行结束后，调优后模型的时间线将显示在此处。</translation>
    </message>
    <message>
        <source>This run did not finish. Press Resume to complete it and see its timeline.</source>
        <translation>此运行尚未完成。点击“继续”以完成运行并查看其时间线。</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>加速比</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>This model was stored without its buffers. Open it again.</source>
        <translation>此模型保存时未包含缓冲区信息。请重新打开。</translation>
    </message>
    <message>
        <source>Parts of the profile</source>
        <translation>剖析结果的各部分</translation>
    </message>
    <message>
        <source>the defaults are kept</source>
        <translation>保留默认调度</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>Live buffers at the peak</source>
        <translation>峰值时存活的缓冲区</translation>
    </message>
    <message>
        <source>Sizes</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>%1 through each entry at its largest sizes</source>
        <translation>%1（每个入口取最大尺寸）</translation>
    </message>
    <message>
        <source>KV cache %1</source>
        <translation>KV 缓存 %1</translation>
    </message>
    <message>
        <source>Prefill</source>
        <translation>预填充</translation>
    </message>
    <message>
        <source>Decode</source>
        <translation>解码</translation>
    </message>
    <message>
        <source>Choose Profile in the Run menu to see the timeline of the chosen plan.</source>
        <translation>在“运行”菜单中选择“性能分析”，即可查看所选方案的时间线。</translation>
    </message>
    <message>
        <source>Energy by component</source>
        <translation>各部件的能耗</translation>
    </message>
    <message>
        <source>Energy</source>
        <translation>能耗</translation>
    </message>
    <message>
        <source>Save a design as an NPU, to profile a model on it.</source>
        <translation>将设计保存为 NPU 后，即可在其上分析模型。</translation>
    </message>
    <message>
        <source>Energy, est.</source>
        <translation>能耗（估计）</translation>
    </message>
    <message>
        <source>Memory by use</source>
        <translation>内存用途</translation>
    </message>
    <message>
        <source>Zeros spared %1 of the multiply-adds</source>
        <translation>零值省去了 %1 的乘加运算</translation>
    </message>
    <message>
        <source>Traffic: %1 within a die, %2 over links</source>
        <translation>流量：芯粒内 %1，经链路 %2</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>发现</translation>
    </message>
    <message>
        <source>Add up repeated layers</source>
        <translation>合并重复的层</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>层</translation>
    </message>
</context>
<context>
    <name>temper::gui::ProjectModel</name>
    <message>
        <source>recorded</source>
        <translation>已记录</translation>
    </message>
    <message>
        <source>%1, seed %2</source>
        <translation>%1，种子 %2</translation>
    </message>
    <message>
        <source>baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>Started %1</source>
        <translation>开始于 %1</translation>
    </message>
    <message>
        <source>Profile, %1</source>
        <translation>剖析，%1</translation>
    </message>
    <message>
        <source>Model and run</source>
        <translation>模型与运行</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Comparison %1</source>
        <translation>比较 %1</translation>
    </message>
    <message>
        <source>search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>chosen plan</source>
        <translation>已选方案</translation>
    </message>
    <message>
        <source>other plan</source>
        <translation>其他方案</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>剖析</translation>
    </message>
</context>
<context>
    <name>temper::gui::ProjectTree</name>
    <message>
        <source>Models and runs</source>
        <translation>模型与运行</translation>
    </message>
    <message>
        <source>The models that you open, and their runs, are kept here.</source>
        <translation>您打开的模型及其运行都保存在此处。</translation>
    </message>
</context>
<context>
    <name>temper::gui::QueueView</name>
    <message>
        <source>Queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>Press Tune during a run, and the next one waits here.</source>
        <translation>运行期间点击“调优”，下一个运行将在此等待。</translation>
    </message>
    <message>
        <source>Remove from the Queue</source>
        <translation>从队列中移除</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>running</source>
        <translation>运行中</translation>
    </message>
</context>
<context>
    <name>temper::gui::RooflineChart</name>
    <message>
        <source>Roofline</source>
        <translation>屋顶线</translation>
    </message>
    <message>
        <source>Arithmetic intensity (FLOP/byte)</source>
        <translation>算术强度（FLOP/字节）</translation>
    </message>
    <message>
        <source>%1
%2 at %3 FLOP/byte</source>
        <translation>%1
%2，算术强度 %3 FLOP/字节</translation>
    </message>
    <message>
        <source>Memory bandwidth: %1/s</source>
        <translation>内存带宽：%1/s</translation>
    </message>
    <message>
        <source>This profile has no roofline. Profile the model again to measure it.</source>
        <translation>此剖析结果没有屋顶线数据。请重新剖析模型以进行测量。</translation>
    </message>
</context>
<context>
    <name>temper::gui::RunMenu</name>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Tune</source>
        <translation>调优(&amp;T)</translation>
    </message>
    <message>
        <source>F5</source>
        <translation>F5</translation>
    </message>
    <message>
        <source>&amp;Pause</source>
        <translation>暂停(&amp;P)</translation>
    </message>
    <message>
        <source>F6</source>
        <translation>F6</translation>
    </message>
    <message>
        <source>&amp;Resume</source>
        <translation>继续(&amp;R)</translation>
    </message>
    <message>
        <source>Ctrl+F5</source>
        <translation>Ctrl+F5</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>Shift+F5</source>
        <translation>Shift+F5</translation>
    </message>
    <message>
        <source>&amp;Extend by the Budget</source>
        <translation>按预算延长(&amp;E)</translation>
    </message>
    <message>
        <source>Ctrl+Shift+F5</source>
        <translation>Ctrl+Shift+F5</translation>
    </message>
    <message>
        <source>F7</source>
        <translation>F7</translation>
    </message>
    <message>
        <source>Pro&amp;file…</source>
        <translation>剖析(&amp;F)…</translation>
    </message>
    <message>
        <source>F8</source>
        <translation>F8</translation>
    </message>
    <message>
        <source>Run on &amp;Data…</source>
        <translation>用数据运行(&amp;D)…</translation>
    </message>
    <message>
        <source>F9</source>
        <translation>F9</translation>
    </message>
    <message>
        <source>Se&amp;lf-Test…</source>
        <translation>自检(&amp;L)…</translation>
    </message>
    <message>
        <source>Tar&amp;gets…</source>
        <translation>目标(&amp;G)…</translation>
    </message>
    <message>
        <source>&amp;Workers…</source>
        <translation>工作进程(&amp;W)…</translation>
    </message>
    <message>
        <source>Portability Stud&amp;y…</source>
        <translation>可移植性研究(&amp;Y)…</translation>
    </message>
    <message>
        <source>Comp&amp;are Strategies…</source>
        <translation>比较策略(&amp;A)…</translation>
    </message>
    <message>
        <source>Ge&amp;nerate…</source>
        <translation>生成(&amp;N)…</translation>
    </message>
    <message>
        <source>Tune with F&amp;usion</source>
        <translation>调优并搜索融合(&amp;U)</translation>
    </message>
    <message>
        <source>Tra&amp;ining and Sparsity…</source>
        <translation>训练与稀疏(&amp;I)…</translation>
    </message>
</context>
<context>
    <name>temper::gui::RunsView</name>
    <message>
        <source>Run %1</source>
        <translation>运行 %1</translation>
    </message>
    <message>
        <source>Runs to compare</source>
        <translation>要比较的运行</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>Time of one call</source>
        <translation>单次调用耗时</translation>
    </message>
    <message>
        <source>Tune twice, with other strategies, targets or precisions, to compare the runs here.</source>
        <translation>使用不同的策略、目标或精度调优两次，即可在此比较各运行。</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>Whole model</source>
        <translation>整个模型</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>From the baseline</source>
        <translation>相对基线</translation>
    </message>
    <message>
        <source>Schedules</source>
        <translation>调度</translation>
    </message>
    <message>
        <source>Schedules of %1</source>
        <translation>%1 的调度</translation>
    </message>
    <message>
        <source>Times of the runs</source>
        <translation>各运行的耗时</translation>
    </message>
    <message>
        <source>Tick the runs to compare.</source>
        <translation>请勾选要比较的运行。</translation>
    </message>
    <message>
        <source>Schedules of the runs</source>
        <translation>各运行的调度</translation>
    </message>
    <message>
        <source>Choose a kernel above.</source>
        <translation>请在上方选择内核。</translation>
    </message>
    <message>
        <source>These runs were timed at different moments. Only Compare Strategies interleaves them.</source>
        <translation>这些运行在不同时刻计时。只有“比较策略”会交替运行。</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Began from an earlier run&apos;s best schedules, and so had a head start: %1.</source>
        <translation>以下运行从先前运行的最佳调度起步，因而占有先机：%1。</translation>
    </message>
    <message>
        <source>The model&apos;s best time so far</source>
        <translation>模型目前的最佳时间</translation>
    </message>
</context>
<context>
    <name>temper::gui::ScenarioDialog</name>
    <message>
        <source>Give at least one tenant a model.</source>
        <translation>请至少为一个租户指定模型。</translation>
    </message>
    <message>
        <source>NPU</source>
        <translation>NPU</translation>
    </message>
    <message>
        <source>Shared by</source>
        <translation>共享方式</translation>
    </message>
    <message>
        <source>New Scenario</source>
        <translation>新建场景</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>核心数</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求数</translation>
    </message>
    <message>
        <source>Add a Tenant</source>
        <translation>添加租户</translation>
    </message>
    <message>
        <source>Time slicing, per kernel</source>
        <translation>分时，按内核切换</translation>
    </message>
    <message>
        <source>Time slicing, per request</source>
        <translation>分时，按请求切换</translation>
    </message>
    <message>
        <source>Requests per second</source>
        <translation>每秒请求数</translation>
    </message>
    <message>
        <source>Each tenant&apos;s requests arrive at random, at its rate. Leave a model empty to drop its tenant. A decoder with new tokens is served token by token.</source>
        <translation>每个租户的请求按其速率随机到达。模型留空即可去掉该租户。设置了新 token 数的解码器将逐 token 服务。</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>批量</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>New tokens</source>
        <translation>新词元数</translation>
    </message>
    <message>
        <source>KV, MiB</source>
        <translation>KV，MiB</translation>
    </message>
    <message>
        <source>Sparsity</source>
        <translation>稀疏度</translation>
    </message>
    <message>
        <source>Sparse cores</source>
        <translation>稀疏核心</translation>
    </message>
</context>
<context>
    <name>temper::gui::ScheduleEditor</name>
    <message>
        <source>%1 has changed since it was opened. Open it again.</source>
        <translation>%1 在打开后已更改。请重新打开。</translation>
    </message>
    <message>
        <source>This is an architecture and not a GPU, so nothing is measured.</source>
        <translation>这是一种架构而非实际的 GPU，因此不进行测量。</translation>
    </message>
</context>
<context>
    <name>temper::gui::ScheduleView</name>
    <message>
        <source>Tiles</source>
        <translation>分块</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>The model runs with a pinned schedule, whatever a search finds</source>
        <translation>无论搜索结果如何，模型都使用固定的调度运行</translation>
    </message>
    <message>
        <source>Search from Here</source>
        <translation>从此处搜索</translation>
    </message>
    <message>
        <source>Tune this kernel alone, with the toolbar&apos;s strategy and budget</source>
        <translation>使用工具栏中的策略和预算，单独调优此内核</translation>
    </message>
    <message numerus="yes">
        <source>%Ln core(s)</source>
        <translation>
            <numerusform>%Ln 个核心</numerusform>
        </translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>A recorded space has only times, and no code. The Classroom can show it.</source>
        <translation>已记录空间只有耗时，没有代码。可在“课堂”中查看。</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
    <message>
        <source>Loading the kernel…</source>
        <translation>正在加载内核…</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>The search&apos;s best</source>
        <translation>搜索所得最优</translation>
    </message>
    <message>
        <source>The default</source>
        <translation>默认调度</translation>
    </message>
    <message>
        <source>Changed</source>
        <translation>已修改</translation>
    </message>
    <message>
        <source>Illegal: %1.</source>
        <translation>不合法：%1。</translation>
    </message>
    <message>
        <source>Checking it…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在测量…</translation>
    </message>
    <message>
        <source>%1 from the best</source>
        <translation>相对最优 %1</translation>
    </message>
    <message>
        <source>%1 from the default</source>
        <translation>相对默认 %1</translation>
    </message>
    <message>
        <source>kept in run %1</source>
        <translation>已保存到运行 %1</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Load a schedule</source>
        <translation>加载调度</translation>
    </message>
    <message>
        <source>Load…</source>
        <translation>加载…</translation>
    </message>
    <message>
        <source>The pinned one</source>
        <translation>固定的调度</translation>
    </message>
    <message>
        <source>Show another schedule beside it</source>
        <translation>并排显示另一调度</translation>
    </message>
    <message>
        <source>Beside the default</source>
        <translation>与默认对比</translation>
    </message>
    <message>
        <source>Beside the best</source>
        <translation>与最优对比</translation>
    </message>
    <message>
        <source>Beside the pinned</source>
        <translation>与固定调度对比</translation>
    </message>
    <message>
        <source>Beside a copy of this</source>
        <translation>与当前副本对比</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>%1 from the pinned</source>
        <translation>相对固定调度 %1</translation>
    </message>
    <message>
        <source>Views of the schedule</source>
        <translation>调度的各个方面</translation>
    </message>
    <message>
        <source>Open a model to edit the schedules of its kernels.</source>
        <translation>打开模型以调整其内核的参数。</translation>
    </message>
    <message>
        <source>It is measured once the current job has ended.</source>
        <translation>将在当前任务结束后测量。</translation>
    </message>
    <message>
        <source>Change a knob, and the schedule is measured and kept as a trial.</source>
        <translation>调整参数后，调度即被测量并保存为一次试验。</translation>
    </message>
    <message>
        <source>No comparison</source>
        <translation>不对比</translation>
    </message>
    <message>
        <source>A search of plans has no kernels of its own. Each plan that was chosen is in the project&apos;s list.</source>
        <translation>方案搜索没有自己的内核。每个被选中的方案都在项目列表中。</translation>
    </message>
    <message>
        <source>Save a design as an NPU, to see its schedules.</source>
        <translation>将设计保存为 NPU 后，即可查看其调度。</translation>
    </message>
    <message>
        <source>The left one is %1 slower.</source>
        <translation>左边的慢 %1。</translation>
    </message>
    <message>
        <source>The right one is %1 slower.</source>
        <translation>右边的慢 %1。</translation>
    </message>
</context>
<context>
    <name>temper::gui::SearchSettingsPanel</name>
    <message>
        <source>Trials</source>
        <translation>试验数</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>种子</translation>
    </message>
    <message>
        <source>Temperature</source>
        <translation>温度</translation>
    </message>
    <message>
        <source>Exploration</source>
        <translation>探索</translation>
    </message>
    <message>
        <source>Diversity</source>
        <translation>多样性</translation>
    </message>
    <message>
        <source>Annealing</source>
        <translation>退火</translation>
    </message>
    <message>
        <source>Adaptive step</source>
        <translation>自适应步长</translation>
    </message>
    <message>
        <source>Skip failed directions</source>
        <translation>跳过失败方向</translation>
    </message>
    <message>
        <source>Evolve starting points</source>
        <translation>繁殖新起点</translation>
    </message>
    <message>
        <source>Surrogate model</source>
        <translation>代理模型</translation>
    </message>
    <message>
        <source>Population</source>
        <translation>种群</translation>
    </message>
    <message>
        <source>Mutation</source>
        <translation>变异</translation>
    </message>
    <message>
        <source>Crossover</source>
        <translation>交叉</translation>
    </message>
    <message>
        <source>Selection pressure</source>
        <translation>选择压力</translation>
    </message>
    <message>
        <source>Most KL</source>
        <translation>KL 上限</translation>
    </message>
</context>
<context>
    <name>temper::gui::ServingView</name>
    <message>
        <source>Latency from a request&apos;s arrival</source>
        <translation>自请求到达起的延迟</translation>
    </message>
    <message>
        <source>New Scenario…</source>
        <translation>新建场景…</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Schedules</source>
        <translation>调度</translation>
    </message>
    <message>
        <source>Save and Serve…</source>
        <translation>保存并运行…</translation>
    </message>
    <message>
        <source>Save the Scenario</source>
        <translation>保存场景</translation>
    </message>
    <message numerus="yes">
        <source>%Ln core(s)</source>
        <translation>
            <numerusform>%Ln 个核心</numerusform>
        </translation>
    </message>
    <message>
        <source>shared by cores</source>
        <translation>按核心共享</translation>
    </message>
    <message>
        <source>shared by time</source>
        <translation>分时共享</translation>
    </message>
    <message>
        <source>Tenant</source>
        <translation>租户</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求数</translation>
    </message>
    <message>
        <source>Alone</source>
        <translation>独占</translation>
    </message>
    <message>
        <source>One request, with the NPU to itself</source>
        <translation>单个请求独占 NPU 时的延迟</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>核心数</translation>
    </message>
    <message>
        <source>Serve Again</source>
        <translation>重新运行</translation>
    </message>
    <message>
        <source>Tenants</source>
        <translation>租户</translation>
    </message>
    <message>
        <source>Make or open a scenario, to serve several models on one simulated NPU.</source>
        <translation>新建或打开场景，在一个模拟 NPU 上为多个模型提供推理服务。</translation>
    </message>
    <message>
        <source>Requests/s</source>
        <translation>请求/秒</translation>
    </message>
    <message>
        <source>Requests served per second</source>
        <translation>每秒处理的请求数</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>Cumulative distribution of latency</source>
        <translation>延迟的累积分布</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>批量</translation>
    </message>
    <message>
        <source>The mean number of requests in a pass</source>
        <translation>每次前向计算的平均请求数</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>token/秒</translation>
    </message>
    <message>
        <source>First token</source>
        <translation>首 token</translation>
    </message>
    <message>
        <source>The median time to the first token</source>
        <translation>首 token 时间的中位数</translation>
    </message>
    <message>
        <source>Per token</source>
        <translation>每 token</translation>
    </message>
    <message>
        <source>The median time between later tokens</source>
        <translation>后续 token 间隔的中位数</translation>
    </message>
    <message>
        <source>KV cache</source>
        <translation>KV 缓存</translation>
    </message>
    <message>
        <source>The most that was reserved at once</source>
        <translation>同时预留的最大值</translation>
    </message>
</context>
<context>
    <name>temper::gui::SizeChart</name>
    <message>
        <source>Latency by size</source>
        <translation>各大小的延迟</translation>
    </message>
    <message>
        <source>Tokens a second</source>
        <translation>每秒词元数</translation>
    </message>
    <message>
        <source>Tokens in the KV cache</source>
        <translation>KV 缓存中的词元数</translation>
    </message>
    <message>
        <source>Prefill</source>
        <translation>预填充</translation>
    </message>
    <message>
        <source>Decode</source>
        <translation>解码</translation>
    </message>
    <message>
        <source>Latency by size, with any other dimension at its lowest</source>
        <translation>各大小的延迟（其他维度取最小值）</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>%1 after %2 tokens: %3 for %4</source>
        <translation>%1，已有 %2 个词元：%4 个用时 %3</translation>
    </message>
    <message>
        <source>%1 = %2: %3</source>
        <translation>%1 = %2：%3</translation>
    </message>
</context>
<context>
    <name>temper::gui::StartPage</name>
    <message>
        <source>Open a block or kernel…</source>
        <translation>打开模块或内核…</translation>
    </message>
    <message>
        <source>Tune a Transformer</source>
        <translation>调优 Transformer</translation>
    </message>
    <message>
        <source>Built-in models have random weights and need no download</source>
        <translation>内置模型使用随机权重，无需下载</translation>
    </message>
    <message>
        <source>Recent projects</source>
        <translation>最近的项目</translation>
    </message>
    <message>
        <source>Open a Hugging Face folder…</source>
        <translation>打开 Hugging Face 文件夹…</translation>
    </message>
    <message>
        <source>Open an ONNX or GGUF file…</source>
        <translation>打开 ONNX 或 GGUF 文件…</translation>
    </message>
    <message>
        <source>Make a model fast</source>
        <translation>让模型更快</translation>
    </message>
    <message>
        <source>Tune it, see where its time goes, and export its code.</source>
        <translation>调优模型，查看时间花在哪里，并导出代码。</translation>
    </message>
    <message>
        <source>Explore schedules</source>
        <translation>探索调度</translation>
    </message>
    <message>
        <source>Change a kernel&apos;s tiles by hand, and see its code and its time.</source>
        <translation>手动修改内核的分块，查看其代码和用时。</translation>
    </message>
    <message>
        <source>Try it on a matmul</source>
        <translation>用矩阵乘法试试</translation>
    </message>
    <message>
        <source>Design an NPU</source>
        <translation>设计 NPU</translation>
    </message>
    <message>
        <source>Describe a chip, simulate models on it, and search for a better one.</source>
        <translation>描述一款芯片，在其上模拟模型，并搜索更好的设计。</translation>
    </message>
    <message>
        <source>Describe an NPU</source>
        <translation>描述 NPU</translation>
    </message>
    <message>
        <source>Learn or teach search</source>
        <translation>学习或讲授搜索</translation>
    </message>
    <message>
        <source>Watch strategies at work, race them, and make lessons of your own.</source>
        <translation>观察各策略如何工作，与之比赛，并制作自己的课程。</translation>
    </message>
    <message>
        <source>Start the lessons</source>
        <translation>开始课程</translation>
    </message>
    <message>
        <source>Choose a task, or drop a file or a folder on this window.</source>
        <translation>选择一项任务，或把文件或文件夹拖到此窗口。</translation>
    </message>
</context>
<context>
    <name>temper::gui::StatusBar</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Run %1 of %2</source>
        <translation>第 %1 次运行，共 %2 次</translation>
    </message>
    <message>
        <source>Loading the model…</source>
        <translation>正在加载模型…</translation>
    </message>
    <message numerus="yes">
        <source>%Ln more waiting</source>
        <translation>
            <numerusform>另有 %Ln 个在等待</numerusform>
        </translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>正在停止…</translation>
    </message>
    <message>
        <source>Paused. Press Resume to go on.</source>
        <translation>已暂停。点击“继续”以恢复。</translation>
    </message>
    <message>
        <source>Searching, about %1 left</source>
        <translation>正在搜索，约剩 %1</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>Measuring the finalists again…</source>
        <translation>正在复测入围的调度…</translation>
    </message>
    <message>
        <source>Confirming the result on the whole model…</source>
        <translation>正在整个模型上确认结果…</translation>
    </message>
    <message>
        <source>Running the model…</source>
        <translation>正在运行模型…</translation>
    </message>
    <message>
        <source>Testing…</source>
        <translation>正在测试…</translation>
    </message>
    <message>
        <source>No project is open. Choose one from the File menu.</source>
        <translation>未打开项目。请从“文件”菜单中选择。</translation>
    </message>
    <message>
        <source>Open a model to begin.</source>
        <translation>请先打开模型。</translation>
    </message>
    <message>
        <source>Reading the trials…</source>
        <translation>正在读取试验…</translation>
    </message>
    <message>
        <source>Ready to tune.</source>
        <translation>已就绪，可以调优。</translation>
    </message>
    <message>
        <source>Watching run %1, which is in progress.</source>
        <translation>正在查看进行中的运行 %1。</translation>
    </message>
    <message>
        <source>Run %1 stopped after %2. Press Resume to continue it.</source>
        <translation>运行 %1 在 %2后停止。点击“继续”以恢复。</translation>
    </message>
    <message>
        <source>Run %1 failed after %2.</source>
        <translation>运行 %1 在 %2后失败。</translation>
    </message>
    <message>
        <source>Run %1 finished after %2. Its results are saved in the project.</source>
        <translation>运行 %1 已完成，共 %2。结果已保存在项目中。</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Writing text to measure the loss on…</source>
        <translation>正在生成用于测量损失的文本…</translation>
    </message>
    <message>
        <source>Measuring the layers…</source>
        <translation>正在测量各层…</translation>
    </message>
    <message>
        <source>Tuning the kernels of the best plan…</source>
        <translation>正在调优最佳方案的内核…</translation>
    </message>
</context>
<context>
    <name>temper::gui::StrategyDialog</name>
    <message>
        <source>Options of %1</source>
        <translation>%1 选项</translation>
    </message>
    <message>
        <source>Of the search&apos;s random choices</source>
        <translation>用于搜索中的随机选择</translation>
    </message>
    <message>
        <source>Start from the project&apos;s best schedules for these and similar kernels</source>
        <translation>从项目中这些内核及相似内核的最优调度开始</translation>
    </message>
</context>
<context>
    <name>temper::gui::StrategyPlot</name>
    <message>
        <source>Temperature</source>
        <translation>温度</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步进</translation>
    </message>
    <message>
        <source>Population</source>
        <translation>种群</translation>
    </message>
    <message>
        <source>Chosen</source>
        <translation>已选中</translation>
    </message>
    <message>
        <source>Predicted speed</source>
        <translation>预测速度</translation>
    </message>
    <message>
        <source>Temperature and step</source>
        <translation>温度与步进</translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>No state to show</source>
        <translation>没有可显示的状态</translation>
    </message>
</context>
<context>
    <name>temper::gui::StudyDialog</name>
    <message>
        <source>Portability Study</source>
        <translation>可移植性研究</translation>
    </message>
    <message>
        <source>Tunes each workload in each precision on each target, with the toolbar&apos;s strategy and budget for each. A preset is one block at 384 tokens.</source>
        <translation>在每个目标上以每种精度调优每个工作负载，各自使用工具栏中的策略和预算。每个预设是一个 384 个词元的块。</translation>
    </message>
    <message>
        <source>Workloads</source>
        <translation>工作负载</translation>
    </message>
    <message>
        <source>Others, one on each line</source>
        <translation>其他（每行一个）</translation>
    </message>
    <message>
        <source>Targets</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>cuda@2, for the second worker alone</source>
        <translation>cuda@2 表示只用第二个工作进程</translation>
    </message>
    <message>
        <source>Precisions</source>
        <translation>精度</translation>
    </message>
    <message>
        <source>%1 block</source>
        <translation>%1 块</translation>
    </message>
</context>
<context>
    <name>temper::gui::StudyView</name>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Cells</source>
        <translation>单元格</translation>
    </message>
    <message>
        <source>New Study…</source>
        <translation>新建研究…</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Delete study %1? Its runs are kept.</source>
        <translation>删除研究 %1？其运行记录会保留。</translation>
    </message>
    <message>
        <source>Study %1</source>
        <translation>研究 %1</translation>
    </message>
    <message>
        <source>not finished</source>
        <translation>未完成</translation>
    </message>
    <message>
        <source>Workload</source>
        <translation>工作负载</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>库</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Tuned</source>
        <translation>调优后</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>屋顶线</translation>
    </message>
    <message>
        <source>The roofline&apos;s time over the tuned time</source>
        <translation>屋顶线时间与调优后时间之比</translation>
    </message>
    <message>
        <source>Portability</source>
        <translation>可移植性</translation>
    </message>
    <message>
        <source>The harmonic mean of the shares of the roofline, over the targets</source>
        <translation>各目标屋顶线占比的调和平均值</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>The largest difference from the float64 reference</source>
        <translation>与 float64 参考结果的最大差值</translation>
    </message>
    <message>
        <source>To generate, compile and load the kernels</source>
        <translation>生成、编译并加载内核的时间</translation>
    </message>
    <message>
        <source>To load the kernels once they are compiled</source>
        <translation>加载已编译内核的时间</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>not measured yet</source>
        <translation>尚未测量</translation>
    </message>
    <message>
        <source>Adapted</source>
        <translation>已调整</translation>
    </message>
    <message>
        <source>Study</source>
        <translation>研究</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Share of the roofline</source>
        <translation>屋顶线占比</translation>
    </message>
    <message>
        <source>Cells of the study</source>
        <translation>研究的单元格</translation>
    </message>
    <message>
        <source>Start a study, to tune workloads across targets and precisions.</source>
        <translation>开始一项研究，在多个目标和精度上调优工作负载。</translation>
    </message>
    <message>
        <source>No two targets of one kind have been measured.</source>
        <translation>尚未测量两个同类目标。</translation>
    </message>
    <message>
        <source>Tables of the study</source>
        <translation>研究的表格</translation>
    </message>
    <message>
        <source>seeded weights</source>
        <translation>随机权重</translation>
    </message>
    <message>
        <source>default kept</source>
        <translation>保留默认</translation>
    </message>
    <message>
        <source>Schedule transfer</source>
        <translation>调度迁移</translation>
    </message>
    <message>
        <source>The vendor library&apos;s matmuls, with Temper&apos;s other kernels</source>
        <translation>厂商库的矩阵乘法，加上 Temper 的其他内核</translation>
    </message>
    <message>
        <source>Schedules from</source>
        <translation>调度来源</translation>
    </message>
    <message>
        <source>Slowdown</source>
        <translation>变慢</translation>
    </message>
    <message>
        <source>Kernels whose schedule is illegal here, and was replaced by the nearest legal one</source>
        <translation>调度在此处不合法、已换成最接近的合法调度的内核数</translation>
    </message>
</context>
<context>
    <name>temper::gui::Table</name>
    <message>
        <source>Copy Row</source>
        <translation>复制行</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>另存为 CSV…</translation>
    </message>
</context>
<context>
    <name>temper::gui::TilePicture</name>
    <message>
        <source>The operands and their tiles</source>
        <translation>操作数及其分块</translation>
    </message>
    <message>
        <source>Warp %1</source>
        <translation>线程束 %1</translation>
    </message>
    <message>
        <source>Core %1</source>
        <translation>核心 %1</translation>
    </message>
    <message>
        <source>Thread %1</source>
        <translation>线程 %1</translation>
    </message>
</context>
<context>
    <name>temper::gui::TilesPage</name>
    <message>
        <source>Working set</source>
        <translation>工作集</translation>
    </message>
    <message>
        <source>Loop nest</source>
        <translation>循环嵌套</translation>
    </message>
    <message>
        <source>Loop nest of the other schedule</source>
        <translation>另一调度的循环嵌套</translation>
    </message>
    <message>
        <source>Working sets</source>
        <translation>工作集</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>存储层级</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Capacity</source>
        <translation>容量</translation>
    </message>
    <message>
        <source>Used</source>
        <translation>占用</translation>
    </message>
    <message>
        <source>Compared</source>
        <translation>对比调度</translation>
    </message>
</context>
<context>
    <name>temper::gui::Timeline</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Save as a Trace for Perfetto…</source>
        <translation>另存为 Perfetto 跟踪文件…</translation>
    </message>
    <message>
        <source>Save as a Trace</source>
        <translation>另存为跟踪文件</translation>
    </message>
    <message>
        <source>%1 of %2 in use</source>
        <translation>已用 %1，共 %2</translation>
    </message>
    <message>
        <source>%1, from %2</source>
        <translation>%1，始于 %2</translation>
    </message>
    <message>
        <source>%1 of live activations</source>
        <translation>存活的激活值 %1</translation>
    </message>
</context>
<context>
    <name>temper::gui::TrialModel</name>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Among those of this kernel</source>
        <translation>在此内核各试验中的序号</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Of one call</source>
        <translation>单次调用的耗时</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>From the baseline, or else from the default</source>
        <translation>相对于基线；无基线时相对于默认调度</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>动作</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>How the strategy proposed it</source>
        <translation>策略如何得到此试验</translation>
    </message>
</context>
<context>
    <name>temper::gui::TrialsView</name>
    <message>
        <source>Fastest %1</source>
        <translation>最快的 %1 次</translation>
    </message>
    <message>
        <source>Use as the Baseline</source>
        <translation>设为基线</translation>
    </message>
    <message>
        <source>Importance</source>
        <translation>重要性</translation>
    </message>
    <message>
        <source>Blue is fast, and orange slow. Drag along an axis to filter; Esc clears.</source>
        <translation>蓝色表示快，橙色表示慢。沿坐标轴拖动可筛选，按 Esc 清除。</translation>
    </message>
    <message>
        <source>Press Tune, or choose a run, to see the trials of each kernel.</source>
        <translation>点击“调优”或选择一次运行，以查看各内核的试验。</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>How many trials are drawn</source>
        <translation>绘制的试验数量</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>No trial is within the brushes, or there is none yet.</source>
        <translation>筛选范围内没有试验，或尚无试验。</translation>
    </message>
</context>
<context>
    <name>temper::gui::TuningOptionsBar</name>
    <message>
        <source>Options of the strategy</source>
        <translation>策略选项</translation>
    </message>
    <message>
        <source>Size of the budget</source>
        <translation>预算大小</translation>
    </message>
    <message>
        <source>Model&apos;s own</source>
        <translation>模型自带</translation>
    </message>
    <message>
        <source>Load the model in the precision that it is written in</source>
        <translation>按模型自身的精度加载</translation>
    </message>
    <message>
        <source>Load the model with its matmuls in %1</source>
        <translation>加载模型，矩阵乘法使用 %1</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>For the whole run, with the confirmation at its end</source>
        <translation>整个运行的时长，含最后的确认</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>For the whole model, failed ones included</source>
        <translation>整个模型的试验数，含失败的试验</translation>
    </message>
    <message>
        <source>Patience</source>
        <translation>耐心值</translation>
    </message>
    <message>
        <source>Early stopping: until every kernel has had this many trials in a row without a gain of 1%</source>
        <translation>早停：直到每个内核连续这么多次试验都没有 1% 的提升</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>核心数</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程数</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>精度</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>预算</translation>
    </message>
    <message>
        <source>Let Tune choose a precision for each layer, within a budget of accuracy</source>
        <translation>由调优在精度损失预算内为每一层选择精度</translation>
    </message>
    <message>
        <source>%1, or %2 for each kernel, or less where little is left to gain. %3 for a mixed precision.</source>
        <translation>%1，或每个内核 %2；提升空间很小时会更早结束。混合精度为 %3。</translation>
    </message>
</context>
<context>
    <name>temper::gui::TuningView</name>
    <message>
        <source>Horizontal axis</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>By trial</source>
        <translation>按试验</translation>
    </message>
    <message>
        <source>By time</source>
        <translation>按时间</translation>
    </message>
    <message>
        <source>Press Tune to search for the fastest schedule of each kernel.</source>
        <translation>点击“调优”，为每个内核搜索最快的调度。</translation>
    </message>
    <message>
        <source>%1 failed</source>
        <translation>%1 次失败</translation>
    </message>
    <message>
        <source>none failed</source>
        <translation>无失败</translation>
    </message>
    <message>
        <source>converged</source>
        <translation>已收敛</translation>
    </message>
    <message>
        <source>of %1</source>
        <translation>/ %1</translation>
    </message>
    <message>
        <source>with the worker</source>
        <translation>含工作进程</translation>
    </message>
    <message>
        <source>replayed</source>
        <translation>回放</translation>
    </message>
    <message>
        <source>baseline %1</source>
        <translation>基线 %1</translation>
    </message>
    <message>
        <source>default %1</source>
        <translation>默认 %1</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>加速比</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Time spent</source>
        <translation>已用时间</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>峰值内存</translation>
    </message>
    <message>
        <source>the defaults are kept</source>
        <translation>保留默认调度</translation>
    </message>
    <message>
        <source>Press Tune to search for the best plan of the whole model.</source>
        <translation>按“调优”搜索整个模型的最佳方案。</translation>
    </message>
    <message>
        <source>Choose a run, or start one in the NPU tab.</source>
        <translation>请选择一次运行，或在 NPU 标签页中开始一次。</translation>
    </message>
    <message>
        <source>simulated, of the best design</source>
        <translation>最佳设计的模拟值</translation>
    </message>
    <message>
        <source>by your function</source>
        <translation>由你的函数测得</translation>
    </message>
</context>
<context>
    <name>temper::gui::ViewMenu</name>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Start Page</source>
        <translation>起始页(&amp;S)</translation>
    </message>
    <message>
        <source>Ctrl+0</source>
        <translation>Ctrl+0</translation>
    </message>
    <message>
        <source>&amp;Reset the Layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Colours</source>
        <translation>配色(&amp;C)</translation>
    </message>
    <message>
        <source>As the System</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>语言(&amp;L)</translation>
    </message>
    <message>
        <source>%1 (model-translated)</source>
        <translation>%1（模型翻译）</translation>
    </message>
</context>
</TS>
