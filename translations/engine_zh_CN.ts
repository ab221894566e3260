<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Engine</name>
    <message>
        <source>CoDSA</source>
        <translation>CoDSA</translation>
    </message>
    <message>
        <source>Coordinate descent with dynamic simulated annealing, from starting points that evolution finds.</source>
        <translation>结合动态模拟退火的坐标下降，起点由进化算法给出。</translation>
    </message>
    <message>
        <source>Sometimes move to a slower schedule, to leave a local minimum.</source>
        <translation>偶尔移向更慢的调度，以跳出局部极小值。</translation>
    </message>
    <message>
        <source>Take long steps early and when stalled, and shorter ones after a gain.</source>
        <translation>在初期和停滞时采用大步长，获得提升后缩小步长。</translation>
    </message>
    <message>
        <source>Skip directions that resemble those that failed recently.</source>
        <translation>跳过与近期失败方向相似的方向。</translation>
    </message>
    <message>
        <source>Breed new starting points from the fastest trials, at first and when stalled.</source>
        <translation>在初期和停滞时，由最快的试验繁殖出新的起点。</translation>
    </message>
    <message>
        <source>Let a Gaussian process choose among the moves. Otherwise chance does.</source>
        <translation>由高斯过程在候选动作中选择，否则随机选择。</translation>
    </message>
    <message>
        <source>Trials of each kernel before the descent begins.</source>
        <translation>开始下降前每个内核的试验次数。</translation>
    </message>
    <message>
        <source>How many children are bred for each choice.</source>
        <translation>每次选择所繁殖的子代数量。</translation>
    </message>
    <message>
        <source>At the start, a schedule that is slower by about this share is accepted with probability 1/e.</source>
        <translation>初期，慢约此比例的调度被接受的概率为 1/e。</translation>
    </message>
    <message>
        <source>Trials without a new best that count as a stall.</source>
        <translation>连续多少次试验没有新的最优即视为停滞。</translation>
    </message>
    <message>
        <source>The cosine from which two directions count as alike.</source>
        <translation>余弦值达到多少即视为两个方向相似。</translation>
    </message>
    <message>
        <source>How many failed directions are remembered.</source>
        <translation>记住的失败方向数量。</translation>
    </message>
    <message>
        <source>Evolution</source>
        <translation>进化</translation>
    </message>
    <message>
        <source>Breeds schedules on an XGBoost model&apos;s predictions, and measures the most promising.</source>
        <translation>根据 XGBoost 模型的预测繁殖调度，并测量其中最有希望的。</translation>
    </message>
    <message>
        <source>Whose defaults the other options have: Temper&apos;s, or those that Ansor publishes.</source>
        <translation>其他选项采用哪套默认值：Temper 的，或 Ansor 公布的。</translation>
    </message>
    <message>
        <source>Schedules in each generation.</source>
        <translation>每一代的调度数。</translation>
    </message>
    <message>
        <source>Generations that are bred for each batch.</source>
        <translation>每批繁殖的代数。</translation>
    </message>
    <message>
        <source>Schedules that are measured from each round of breeding.</source>
        <translation>每轮繁殖后测量的调度数。</translation>
    </message>
    <message>
        <source>The greatest share of the first generation that is the fastest trials.</source>
        <translation>最快的试验在第一代中所占的最大比例。</translation>
    </message>
    <message>
        <source>Parents are drawn in proportion to this power of their predicted speed.</source>
        <translation>父代被抽中的概率与其预测速度的此次幂成正比。</translation>
    </message>
    <message>
        <source>The chance that a child is mutated.</source>
        <translation>子代发生变异的概率。</translation>
    </message>
    <message>
        <source>The share of mutations that trade sizes. The rest draw one knob afresh.</source>
        <translation>在尺寸之间此消彼长的变异所占比例。其余变异重新抽取一个参数。</translation>
    </message>
    <message>
        <source>The chance that a child has two parents.</source>
        <translation>子代有两个父代的概率。</translation>
    </message>
    <message>
        <source>The share of trials that are drawn at random.</source>
        <translation>随机抽取的试验所占比例。</translation>
    </message>
    <message>
        <source>Trials, over all kernels, before the model is used.</source>
        <translation>启用模型前所有内核的试验总数。</translation>
    </message>
    <message>
        <source>The model is trained again when the trials have grown by this share.</source>
        <translation>试验数增长达到此比例时重新训练模型。</translation>
    </message>
    <message>
        <source>The most trees in the model.</source>
        <translation>模型中树的最大数量。</translation>
    </message>
    <message>
        <source>The most levels of a tree.</source>
        <translation>树的最大深度。</translation>
    </message>
    <message>
        <source>The learning rate.</source>
        <translation>学习率。</translation>
    </message>
    <message>
        <source>The least gain for which a tree splits.</source>
        <translation>树分裂所需的最小增益。</translation>
    </message>
    <message>
        <source>The share of the features that each split chooses from.</source>
        <translation>每次分裂可选特征的比例。</translation>
    </message>
    <message>
        <source>Droplet</source>
        <translation>Droplet</translation>
    </message>
    <message>
        <source>Coordinate descent to neighbours that a t-test finds faster. It stops when there is none.</source>
        <translation>坐标下降：移向经 t 检验判定更快的邻点，没有这样的邻点时停止。</translation>
    </message>
    <message>
        <source>Where a point has fewer neighbours than this, longer steps make up the number.</source>
        <translation>某点的邻点少于此数时，用更大的步长补足。</translation>
    </message>
    <message>
        <source>The greatest p with which a faster neighbour wins.</source>
        <translation>更快的邻点胜出所允许的最大 p 值。</translation>
    </message>
    <message>
        <source>Go on from a random schedule where the descent would stop.</source>
        <translation>下降即将停止时，从随机调度继续。</translation>
    </message>
    <message>
        <source>Random</source>
        <translation>随机</translation>
    </message>
    <message>
        <source>Draws legal schedules uniformly. The baseline that any other strategy must beat.</source>
        <translation>均匀抽取合法调度。这是其他策略都必须超越的基线。</translation>
    </message>
    <message>
        <source>How many 32-bit lanes each vector has.</source>
        <translation>每个向量的 32 位通道数。</translation>
    </message>
    <message>
        <source>Whether a thread that has done its own tasks takes over those that others have not begun.</source>
        <translation>线程完成自己的任务后，是否接管其他线程尚未开始的任务。</translation>
    </message>
    <message>
        <source>How many rows of the result a register tile holds.</source>
        <translation>一个寄存器分块容纳的结果行数。</translation>
    </message>
    <message>
        <source>Whether a block of the left operand is first copied to rows that suit the cache.</source>
        <translation>是否先将左操作数的一块复制为适合缓存的行布局。</translation>
    </message>
    <message>
        <source>How many vectors wide a register tile and a panel of the right operand are.</source>
        <translation>寄存器分块和右操作数面板的宽度（以向量计）。</translation>
    </message>
    <message>
        <source>How much of the reduction axis is done before the next panel.</source>
        <translation>转到下一个面板前，沿求和轴处理的长度。</translation>
    </message>
    <message>
        <source>About how many rows a task has.</source>
        <translation>每个任务的大致行数。</translation>
    </message>
    <message>
        <source>How many tiles wide a task is.</source>
        <translation>每个任务的宽度（分块数）。</translation>
    </message>
    <message>
        <source>How far ahead the weights are fetched. 0 leaves that to the processor.</source>
        <translation>提前多远预取权重。0 表示交给处理器。</translation>
    </message>
    <message>
        <source>Greedy</source>
        <translation>贪心</translation>
    </message>
    <message>
        <source>Changes one knob of the best schedule at a time, and stops when no change gains.</source>
        <translation>每次改变最佳调度的一个参数，没有改变能带来提升时停止。</translation>
    </message>
    <message>
        <source>Whether each thread has fixed tasks, takes over those that others have not begun, or a single one does all.</source>
        <translation>每个线程是执行固定的任务、接手其他线程尚未开始的任务，还是由单个线程完成全部任务。</translation>
    </message>
    <message>
        <source>How far ahead a tile fetches its own panel, if it does.</source>
        <translation>分块预取自己的面板时提前多远。</translation>
    </message>
    <message>
        <source>Whether a task first reads the mask, and skips the keys that none of its queries sees.</source>
        <translation>任务是否先读取掩码，并跳过其所有查询都看不到的键。</translation>
    </message>
    <message>
        <source>Among how many tasks the keys of one head are divided.</source>
        <translation>一个注意力头的键分给多少个任务。</translation>
    </message>
    <message>
        <source>How many panels a task has.</source>
        <translation>每个任务的面板数。</translation>
    </message>
    <message>
        <source>The loops over a task&apos;s tiles, the outer first: nm keeps a panel in cache, and mn a tile&apos;s rows.</source>
        <translation>遍历任务内分块的循环顺序，外层在前：nm 使面板留在缓存中，mn 使分块的行留在缓存中。</translation>
    </message>
    <message>
        <source>Whether threads divide the columns (n) or the rows (m) between them.</source>
        <translation>线程之间按列（n）还是按行（m）划分。</translation>
    </message>
    <message>
        <source>How often a tile&apos;s reduction loop is unrolled.</source>
        <translation>分块循环每次迭代执行的求和步数。</translation>
    </message>
    <message>
        <source>What a tile fetches early: its own panel a little ahead, its share of the next panel, or both.</source>
        <translation>分块预取的内容：自身面板中稍靠后的数据、下一个面板中属于它的部分，或两者。</translation>
    </message>
    <message>
        <source>Whether a tile first fetches the places of its results and residuals.</source>
        <translation>分块是否先预取其结果和残差所在的位置。</translation>
    </message>
    <message>
        <source>How many vectors of keys a register tile of scores holds.</source>
        <translation>一个分数寄存器分块容纳的键向量数。</translation>
    </message>
    <message>
        <source>How many vectors wide a register tile of the result is.</source>
        <translation>结果的寄存器分块的宽度（以向量计）。</translation>
    </message>
    <message>
        <source>About how many queries a task has. Their scores stay in cache.</source>
        <translation>每个任务的大致查询数。它们的分数留在缓存中。</translation>
    </message>
    <message>
        <source>Whether the keys are transposed into panels, or each score is summed across lanes.</source>
        <translation>将键转置为面板，还是对每个分数跨通道求和。</translation>
    </message>
    <message>
        <source>Whether the values are first copied into panels.</source>
        <translation>是否先将值复制到面板中。</translation>
    </message>
    <message>
        <source>How often each of a tile&apos;s reduction loops is unrolled.</source>
        <translation>分块循环每次迭代执行的求和步数。</translation>
    </message>
    <message>
        <source>About how many elements a task has.</source>
        <translation>每个任务的大致元素数。</translation>
    </message>
    <message>
        <source>How many vectors each iteration of a loop handles.</source>
        <translation>循环每次迭代处理的向量数。</translation>
    </message>
    <message>
        <source>Whether a row&apos;s exponentials are kept for the next pass, and not computed again.</source>
        <translation>是否保留一行的指数值供下一遍使用，而不重新计算。</translation>
    </message>
    <message>
        <source>How many neighbouring elements a thread loads and stores at once.</source>
        <translation>一个线程一次加载和存储的相邻元素数。</translation>
    </message>
    <message>
        <source>How many warps a block has.</source>
        <translation>每个线程块的线程束数。</translation>
    </message>
    <message>
        <source>How many tiles of each operand shared memory holds. All but one are being loaded.</source>
        <translation>共享内存为每个操作数容纳的分块数。除一个外，其余均在加载中。</translation>
    </message>
    <message>
        <source>How many rows of the result a warp keeps in registers.</source>
        <translation>一个线程束保存在寄存器中的结果行数。</translation>
    </message>
    <message>
        <source>How many columns of the result a warp keeps in registers.</source>
        <translation>一个线程束保存在寄存器中的结果列数。</translation>
    </message>
    <message>
        <source>How many warps lie above each other in a block&apos;s tile.</source>
        <translation>线程块的分块中纵向排列的线程束数。</translation>
    </message>
    <message>
        <source>How many warps lie beside each other in a block&apos;s tile.</source>
        <translation>线程块的分块中横向排列的线程束数。</translation>
    </message>
    <message>
        <source>Between how many warps a stage's reduction axis is divided.</source>
        <translation>一个流水级的深度由多少个线程束分担。</translation>
    </message>
    <message>
        <source>How much of the reduction axis each stage holds.</source>
        <translation>每个流水级容纳的求和轴长度。</translation>
    </message>
    <message>
        <source>In how many parts a stage&apos;s copies are issued, between its multiplications.</source>
        <translation>一个阶段的复制分几批发出，穿插在乘法之间。</translation>
    </message>
    <message>
        <source>With wgmma, how many teams of warps take a block&apos;s tiles in turn, which overlaps their epilogues.</source>
        <translation>使用 wgmma 时，多少组线程束轮流处理一个线程块的分块，从而使尾处理相互重叠。</translation>
    </message>
    <message>
        <source>Whether warps multiply with mma.sync, or warpgroups with wgmma and TMA.</source>
        <translation>由线程束用 mma.sync 相乘，还是由线程束组用 wgmma 和 TMA 相乘。</translation>
    </message>
    <message>
        <source>Between how many warps a panel&apos;s reduction axis is divided.</source>
        <translation>一个面板的归约轴由多少个线程束分担。</translation>
    </message>
    <message>
        <source>How many panels of 16 columns a block has.</source>
        <translation>一个线程块有多少个 16 列的面板。</translation>
    </message>
    <message>
        <source>How many groups of its columns a lane has in flight.</source>
        <translation>一个线程同时加载其各列的多少个分组。</translation>
    </message>
    <message>
        <source>Whether a block first reads the mask, and skips the keys that none of its queries sees.</source>
        <translation>线程块是否先读取掩码，并跳过其所有查询都看不到的键。</translation>
    </message>
    <message>
        <source>Between how many blocks the keys of one query are divided.</source>
        <translation>一个查询的键由多少个线程块分担。</translation>
    </message>
    <message>
        <source>Between how many blocks the reduction axis of one tile is divided.</source>
        <translation>一个分块的求和轴由多少个线程块分担。</translation>
    </message>
    <message>
        <source>How many tiles the blocks go down before they move right.</source>
        <translation>线程块向右移动前，向下经过的分块数。</translation>
    </message>
    <message>
        <source>How many lanes share the reduction axis of a column.</source>
        <translation>分担一列求和轴的通道数。</translation>
    </message>
    <message>
        <source>How many columns those lanes take together.</source>
        <translation>这些通道共同处理的列数。</translation>
    </message>
    <message>
        <source>How many chunks of a column a lane has in flight.</source>
        <translation>每个通道同时在途的列片段数。</translation>
    </message>
    <message>
        <source>How many queries a block has.</source>
        <translation>每个线程块的查询数。</translation>
    </message>
    <message>
        <source>How many queries a warp keeps in registers.</source>
        <translation>一个线程束保存在寄存器中的查询数。</translation>
    </message>
    <message>
        <source>How many columns of the result a block computes. With fewer than all, scores are computed again.</source>
        <translation>一个线程块计算的结果列数。少于全部列时，分数会被重复计算。</translation>
    </message>
    <message>
        <source>Between how many warps the keys of a stage are divided.</source>
        <translation>一个流水级的键由多少个线程束分担。</translation>
    </message>
    <message>
        <source>How many of a stage&apos;s keys and values a warp takes.</source>
        <translation>一个线程束处理一个流水级中的多少个键和值。</translation>
    </message>
    <message>
        <source>How many lanes share a key and its value.</source>
        <translation>分担一个键及其值的通道数。</translation>
    </message>
    <message>
        <source>How many keys those lanes have in flight.</source>
        <translation>这些通道同时在途的键数。</translation>
    </message>
    <message>
        <source>How many threads share a row.</source>
        <translation>分担一行的线程数。</translation>
    </message>
    <message>
        <source>How many packs of a row a thread has in flight.</source>
        <translation>每个线程同时在途的行内元素组数。</translation>
    </message>
    <message>
        <source>How many packs a thread computes.</source>
        <translation>每个线程计算的元素组数。</translation>
    </message>
    <message>
        <source>Columns of a tile.</source>
        <translation>分块的列数。</translation>
    </message>
    <message>
        <source>Slots of each buffer. With two, a tile moves while another is worked on.</source>
        <translation>每个缓冲区的槽位数。有两个时，可在处理一个分块的同时搬运另一个。</translation>
    </message>
    <message>
        <source>Cores that share each sum. One of them then adds their parts.</source>
        <translation>分担每个求和的核心数。其中一个随后将各部分相加。</translation>
    </message>
    <message>
        <source>Cores that work on the kernel. The others stay idle.</source>
        <translation>执行该内核的核心数。其余核心空闲。</translation>
    </message>
    <message>
        <source>Whether it runs on the systolic arrays or on the sparse cores.</source>
        <translation>在脉动阵列还是稀疏核心上运行。</translation>
    </message>
    <message>
        <source>Which axis the dies divide first, as far as it has cores.</source>
        <translation>各芯粒优先划分哪个轴（以该轴分到的核心为限）。</translation>
    </message>
    <message>
        <source>Which dies hold the result.</source>
        <translation>结果存放在哪些芯粒上。</translation>
    </message>
    <message>
        <source>Which dies hold the inputs.</source>
        <translation>输入存放在哪些芯粒上。</translation>
    </message>
    <message>
        <source>Which dies hold the left operand.</source>
        <translation>左操作数存放在哪些芯粒上。</translation>
    </message>
    <message>
        <source>Which dies hold the right operand.</source>
        <translation>右操作数存放在哪些芯粒上。</translation>
    </message>
    <message>
        <source>Cores that share the batch.</source>
        <translation>分担批次的核心数。</translation>
    </message>
    <message>
        <source>Cores that share the columns. The rows get those that are left.</source>
        <translation>分担列的核心数。其余核心用于分担行。</translation>
    </message>
    <message>
        <source>Rows of a tile of the result.</source>
        <translation>结果分块的行数。</translation>
    </message>
    <message>
        <source>Columns of a tile of the result.</source>
        <translation>结果分块的列数。</translation>
    </message>
    <message>
        <source>How much of the reduction axis is loaded at a time.</source>
        <translation>每次加载的求和轴长度。</translation>
    </message>
    <message>
        <source>Matmuls in one tile.</source>
        <translation>一个分块中的矩阵乘法个数。</translation>
    </message>
    <message>
        <source>Whether the loop over rows or that over columns is outside.</source>
        <translation>行循环还是列循环在外层。</translation>
    </message>
    <message>
        <source>Which operand stays in the scratchpad for as long as it is needed again.</source>
        <translation>哪个操作数在仍需复用期间一直驻留暂存器。</translation>
    </message>
    <message>
        <source>Keys in a tile. With all of them, the softmax needs no rescaling.</source>
        <translation>分块中的键数。包含全部键时，softmax 无需重新缩放。</translation>
    </message>
    <message>
        <source>Queries in a tile.</source>
        <translation>分块中的查询数。</translation>
    </message>
    <message>
        <source>Columns of the values in a tile. Each tile computes the scores again.</source>
        <translation>分块中值的列数。每个分块都会重新计算分数。</translation>
    </message>
    <message>
        <source>Heads in one tile.</source>
        <translation>一个分块中的注意力头数。</translation>
    </message>
    <message>
        <source>Whether a head&apos;s keys and values stay in the scratchpad for all its queries.</source>
        <translation>一个注意力头的键和值是否在处理其全部查询期间驻留暂存器。</translation>
    </message>
    <message>
        <source>Rows of a tile.</source>
        <translation>分块的行数。</translation>
    </message>
    <message>
        <source>How much of a row is loaded at a time.</source>
        <translation>每次加载一行中的多少元素。</translation>
    </message>
    <message>
        <source>Whether a row that is one tile stays in the scratchpad, or is read again for each reduction.</source>
        <translation>只占一个分块的行是驻留暂存器，还是每次归约时重新读取。</translation>
    </message>
    <message>
        <source>The longest step, as a share of a knob&apos;s range.</source>
        <translation>最大步长，以占参数范围的比例表示。</translation>
    </message>
    <message>
        <source>A tile&apos;s accumulators and operands</source>
        <translation>一个分块的累加器与操作数</translation>
    </message>
    <message>
        <source>Vector registers</source>
        <translation>向量寄存器</translation>
    </message>
    <message>
        <source>L1 cache</source>
        <translation>L1 缓存</translation>
    </message>
    <message>
        <source>L2 cache</source>
        <translation>L2 缓存</translation>
    </message>
    <message>
        <source>A thread&apos;s values, estimated</source>
        <translation>一个线程的值（估算）</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>寄存器</translation>
    </message>
    <message>
        <source>A block&apos;s tiles</source>
        <translation>一个线程块的分块</translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation>共享内存</translation>
    </message>
    <message>
        <source>All the kernel&apos;s data</source>
        <translation>内核的全部数据</translation>
    </message>
    <message>
        <source>A core&apos;s buffers</source>
        <translation>一个核心的缓冲区</translation>
    </message>
    <message>
        <source>Scratchpad</source>
        <translation>暂存器</translation>
    </message>
    <message>
        <source>What the innermost loop reuses</source>
        <translation>最内层循环复用的数据</translation>
    </message>
    <message>
        <source>A task&apos;s blocks of both operands</source>
        <translation>一个任务的两个操作数块</translation>
    </message>
    <message>
        <source>A task&apos;s scores</source>
        <translation>一个任务的分数</translation>
    </message>
    <message>
        <source>A task&apos;s scores, keys and values</source>
        <translation>一个任务的分数、键和值</translation>
    </message>
    <message>
        <source>A row</source>
        <translation>一行</translation>
    </message>
    <message>
        <source>A task&apos;s data</source>
        <translation>一个任务的数据</translation>
    </message>
    <message>
        <source>Why tiling matters</source>
        <translation>分块为何重要</translation>
    </message>
    <message>
        <source>Every cell computes the same matmul. Only its tile sizes differ. Small tiles load the same operands again and again, and the largest do not fit the scratchpad. The slowest cell takes over 15 times as long as the fastest, and 20 random trials usually miss the best one.</source>
        <translation>每个格子计算的都是同样两个矩阵的乘积，只有分块大小不同。小分块会反复加载相同的操作数，而最大的分块放不进暂存器。最慢格子的耗时是最快格子的 15 倍以上，随机猜 20 次通常也猜不中最优的那个。</translation>
    </message>
    <message>
        <source>Descent gets stuck</source>
        <translation>下降法会陷入困境</translation>
    </message>
    <message>
        <source>Descent moves to its fastest neighbour, and stops where none is faster. But a tile that does not divide the matrix leaves a wasteful partial tile, which makes ridges with valleys between them. From three starts in four or more, descent ends in the wrong valley. Click a cell to start there.</source>
        <translation>下降法移向最快的邻点，没有更快的邻点时就停止。但不能整除矩阵的分块会留下浪费算力的最后一块，从而形成一道道山脊和其间的山谷。至少四分之三的起点会让下降法停在错误的山谷。点击一个格子即可从那里出发。</translation>
    </message>
    <message>
        <source>Descent</source>
        <translation>下降法</translation>
    </message>
    <message>
        <source>Annealing gets out</source>
        <translation>退火能够脱困</translation>
    </message>
    <message>
        <source>Annealing sometimes accepts a slower step, and so crosses a ridge. The cold search never does. When it is stuck, it goes back to another of its best cells, or else tries a random one. On this landscape a warm search finds the optimum more often than a cold one, and than a hot one, which wanders. Try the temperature, and then 50 seeds.</source>
        <translation>退火有时会接受更慢的一步，从而翻越山脊。低温游走从不这样做：陷入困境时，它会退回另一个较好的格子，或者随机试一个。在这片地形上，中温游走比低温游走更常找到最优解，也胜过四处游荡的高温游走。试着调整温度，再运行 50 个种子。</translation>
    </message>
    <message>
        <source>Cold</source>
        <translation>低温</translation>
    </message>
    <message>
        <source>Warm</source>
        <translation>中温</translation>
    </message>
    <message>
        <source>Hot</source>
        <translation>高温</translation>
    </message>
    <message>
        <source>Step size and diversity</source>
        <translation>步长与多样性</translation>
    </message>
    <message>
        <source>Short steps make slow progress. Adaptive steps are long at first and after a loss, and shorter after a gain. Diversity also skips directions that have just failed. With only 15 trials, each of the two ends nearer the optimum on this landscape. On larger spaces diversity matters less.</source>
        <translation>短步长前进缓慢。自适应步长在开始时和变慢后较长，在变快后缩短。多样性还会跳过刚失败的方向。在这片地形上，只有 15 次试验时，这两种方法都能让结果更接近最优解。在更大的空间中，多样性的作用较小。</translation>
    </message>
    <message>
        <source>Short steps</source>
        <translation>短步长</translation>
    </message>
    <message>
        <source>Adaptive steps</source>
        <translation>自适应步长</translation>
    </message>
    <message>
        <source>With diversity</source>
        <translation>加入多样性</translation>
    </message>
    <message>
        <source>Evolution against CoDSA</source>
        <translation>进化对阵 CoDSA</translation>
    </message>
    <message>
        <source>Evolution breeds a population on a model&apos;s predictions, which cost no trials. Well rated members become parents more often. A crossover takes knobs from two parents, and a mutation changes some. After the last generation, the best rated cells are measured, and the model learns from them. With 25 trials, it finds the optimum from about half of all seeds.</source>
        <translation>进化根据模型的预测繁殖种群，预测不消耗试验。评分高的个体更常成为亲代。交叉从两个亲代各取参数，变异则改动其中一些。最后一代之后，评分最高的格子被测量，模型再从中学习。用 25 次试验，约有一半的种子能找到最优解。</translation>
    </message>
    <message>
        <source>A surrogate guides the steps</source>
        <translation>代理模型引导每一步</translation>
    </message>
    <message>
        <source>CoDSA fits a model to its trials, and takes the step that the model likes best. The second map is what the model believes: it starts flat, and takes on the shape of the true landscape where the search has been. With the same 25 trials, the guided search ends nearer the optimum.</source>
        <translation>CoDSA 用已有试验拟合一个模型，并走模型最看好的一步。第二张图是模型的估计：起初是平的，在搜索到过的地方逐渐接近真实地形。同样 25 次试验，有引导的搜索最终更接近最优解。</translation>
    </message>
    <message>
        <source>Guided</source>
        <translation>有引导</translation>
    </message>
    <message>
        <source>Unguided</source>
        <translation>无引导</translation>
    </message>
    <message>
        <source>How evolution breeds</source>
        <translation>进化如何繁殖</translation>
    </message>
    <message>
        <source>Evolution looks over the whole landscape, and measures in batches. CoDSA searches locally, and updates its model after every trial. Here both beat random search, and CoDSA finds the optimum more often. One seed can show the opposite, so run 50.</source>
        <translation>进化纵观整片地形，并分批测量。CoDSA 则逐步游走，每次试验后都更新模型。在这里两者都胜过随机猜测，而 CoDSA 更常找到最优解。单个种子的结果可能相反，所以请运行 50 个。</translation>
    </message>
    <message>
        <source>Trading accuracy for speed</source>
        <translation>用精度换速度</translation>
    </message>
    <message>
        <source>Each cell stores SmolLM2&apos;s attention and MLP weights in other formats. Fewer bits make a token faster, and move the model&apos;s predictions further from FP32&apos;s, which KL measures. The fastest cell loses too much. Within a KL of 0.025, the best is over twice as fast as FP32, and gives the two parts different formats. Change the limit, and watch the optimum move.</source>
        <translation>每个格子用不同的格式存放 SmolLM2 的注意力和 MLP 权重。位数越少，生成词元越快，预测也越偏离 FP32，偏离程度用 KL 衡量。最快的格子损失太大。在 KL 不超过 0.025 时，最佳格子比 FP32 快一倍以上，且两部分采用不同的格式。改变上限，观察最优解如何移动。</translation>
    </message>
    <message>
        <source>It is bound by memory: it moves %1 a call, at %2 of the bandwidth.</source>
        <translation>受限于内存：每次调用搬运 %1，达到带宽的 %2。</translation>
    </message>
    <message>
        <source>It is bound by compute, at %1 of the peak.</source>
        <translation>受限于计算，达到峰值的 %1。</translation>
    </message>
    <message>
        <source>It is bound by its calls: each takes only %1, and its arithmetic and memory explain %2 of that.</source>
        <translation>受限于调用开销：每次仅 %1，其中运算和访存只占 %2。</translation>
    </message>
    <message>
        <source>It is bound by launches, which take %1 of its time.</source>
        <translation>受限于启动开销，占其时间的 %1。</translation>
    </message>
    <message>
        <source>%1: %2, where the %3 holds %4.</source>
        <translation>%1：%2，而%3只能容纳 %4。</translation>
    </message>
    <message>
        <source>Its %1 threads are idle for %2 of its time.</source>
        <translation>它的 %1 个线程有 %2 的时间空闲。</translation>
    </message>
    <message>
        <source>Tiles of %1 rows do not divide %2, so %3 of their room is empty.</source>
        <translation>%1 行的分块不能整除 %2，因此 %3 的空间是空的。</translation>
    </message>
    <message>
        <source>Tiles of %1 columns do not divide %2, so %3 of their room is empty.</source>
        <translation>%1 列的分块不能整除 %2，因此 %3 的空间是空的。</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1：%2。</translation>
    </message>
    <message>
        <source>Its pinned schedule took %1 a call, and another took %2.</source>
        <translation>固定的调度每次调用用时 %1，而另一个只用 %2。</translation>
    </message>
    <message>
        <source>The arrays wait for the vector unit for %1 of its time.</source>
        <translation>阵列有 %1 的时间在等待向量单元。</translation>
    </message>
    <message>
        <source>The arrays wait for loads for %1 of its time.</source>
        <translation>阵列有 %1 的时间在等待加载。</translation>
    </message>
    <message>
        <source>The arrays wait for stores for %1 of its time.</source>
        <translation>阵列有 %1 的时间在等待写回。</translation>
    </message>
    <message>
        <source>The arrays wait for other cores for %1 of its time.</source>
        <translation>阵列有 %1 的时间在等待其他核心。</translation>
    </message>
    <message>
        <source>Some cores have no work for %1 of its time.</source>
        <translation>部分核心有 %1 的时间无事可做。</translation>
    </message>
    <message>
        <source>Its tasks, %1 in all, do not share out evenly among %2.</source>
        <translation>它的 %1 个任务无法平均分成 %2 份。</translation>
    </message>
    <message>
        <source>Its tiles of %1 load %2 times as much for each multiply-add as tiles of %3.</source>
        <translation>%1 的分块每次乘加的加载量是 %2 倍于 %3 的分块。</translation>
    </message>
    <message>
        <source>Their tiles and working sets do not explain the difference.</source>
        <translation>分块和工作集无法解释这一差异。</translation>
    </message>
    <message>
        <source>won when the finalists were measured again</source>
        <translation>在复测入围者时胜出</translation>
    </message>
    <message>
        <source>keeps its default: the budget did not reach it</source>
        <translation>保留默认调度：预算没有轮到它</translation>
    </message>
    <message>
        <source>keeps its default: no time was left to measure its finalists again</source>
        <translation>保留默认调度：没有时间复测入围者</translation>
    </message>
    <message>
        <source>the time ran out before it was measured</source>
        <translation>还没测量，时间就用完了</translation>
    </message>
    <message>
        <source>keeps its default: the tuned model was no faster</source>
        <translation>保留默认调度：调优后的模型并不更快</translation>
    </message>
    <message>
        <source>keeps its default: the tuned model&apos;s outputs differed from the default&apos;s</source>
        <translation>保留默认调度：调优后模型的输出与默认的不同</translation>
    </message>
    <message>
        <source>keeps its default: its finalist was %1% slower in the whole model</source>
        <translation>保留默认调度：入围者在整个模型中慢了 %1%</translation>
    </message>
    <message>
        <source>too large for functional simulation, so checked only for hazards and capacity</source>
        <translation>规模太大，无法做功能模拟，因此只检查了数据冒险和容量</translation>
    </message>
    <message>
        <source>no time was left for functional simulation, so checked only for hazards and capacity</source>
        <translation>没有时间做功能模拟，因此只检查了数据冒险和容量</translation>
    </message>
    <message>
        <source>keeps its default: no finalist was faster when measured again</source>
        <translation>保留默认调度：复测时没有入围者更快</translation>
    </message>
    <message>
        <source>a faster one failed its check</source>
        <translation>更快的调度未通过检查</translation>
    </message>
    <message>
        <source>It is bound by the arrays, which work for %1 of its time.</source>
        <translation>受限于阵列，阵列有 %1 的时间在工作。</translation>
    </message>
    <message>
        <source>It is bound by the vector unit, which works for %1 of its time.</source>
        <translation>受限于向量单元，它有 %1 的时间在工作。</translation>
    </message>
    <message>
        <source>It is bound by memory: tiles are on their way for %1 of its time.</source>
        <translation>受限于内存：有 %1 的时间在搬运分块。</translation>
    </message>
</context>
</TS>
