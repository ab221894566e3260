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
        <source>Pass over directions like those that failed lately.</source>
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
        <source>At first, a schedule that is slower by about this share is accepted one time in e.</source>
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
        <source>How much of the summed axis is done before the next panel.</source>
        <translation>转到下一个面板前，沿求和轴处理的长度。</translation>
    </message>
    <message>
        <source>About how many rows a task has.</source>
        <translation>每个任务的大致行数。</translation>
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
        <source>How many steps of the sum each turn of a tile&apos;s loop makes.</source>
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
        <source>How many steps of a sum each turn of a tile&apos;s loop makes.</source>
        <translation>分块循环每次迭代执行的求和步数。</translation>
    </message>
    <message>
        <source>About how many elements a task has.</source>
        <translation>每个任务的大致元素数。</translation>
    </message>
    <message>
        <source>How many vectors each turn of a loop handles.</source>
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
        <source>Between how many warps the depth of a stage is divided.</source>
        <translation>一个流水级的深度由多少个线程束分担。</translation>
    </message>
    <message>
        <source>How much of the summed axis each stage holds.</source>
        <translation>每个流水级容纳的求和轴长度。</translation>
    </message>
    <message>
        <source>Between how many blocks the summed axis of one tile is divided.</source>
        <translation>一个分块的求和轴由多少个线程块分担。</translation>
    </message>
    <message>
        <source>How many tiles the blocks go down before they move right.</source>
        <translation>线程块向右移动前，向下经过的分块数。</translation>
    </message>
    <message>
        <source>How many lanes share the summed axis of a column.</source>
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
        <source>How much of the summed axis is loaded at a time.</source>
        <translation>每次加载的求和轴长度。</translation>
    </message>
    <message>
        <source>Products in one tile.</source>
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
</context>
</TS>
