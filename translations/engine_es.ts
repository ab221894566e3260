<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="es_ES">
<context>
    <name>Engine</name>
    <message>
        <source>CoDSA</source>
        <translation>CoDSA</translation>
    </message>
    <message>
        <source>Coordinate descent with dynamic simulated annealing, from starting points that evolution finds.</source>
        <translation>Descenso por coordenadas con recocido simulado dinámico, desde puntos de partida hallados por evolución.</translation>
    </message>
    <message>
        <source>Sometimes move to a slower schedule, to leave a local minimum.</source>
        <translation>Pasar a veces a una planificación más lenta, para salir de un mínimo local.</translation>
    </message>
    <message>
        <source>Take long steps early and when stalled, and shorter ones after a gain.</source>
        <translation>Dar pasos largos al principio y al estancarse, y más cortos tras una mejora.</translation>
    </message>
    <message>
        <source>Skip directions that resemble those that failed recently.</source>
        <translation>Omitir las direcciones parecidas a las que fallaron hace poco.</translation>
    </message>
    <message>
        <source>Breed new starting points from the fastest trials, at first and when stalled.</source>
        <translation>Generar nuevos puntos de partida cruzando las pruebas más rápidas, al principio y al estancarse.</translation>
    </message>
    <message>
        <source>Let a Gaussian process choose among the moves. Otherwise chance does.</source>
        <translation>Dejar que un proceso gaussiano elija entre los movimientos. Si no, decide el azar.</translation>
    </message>
    <message>
        <source>Trials of each kernel before the descent begins.</source>
        <translation>Pruebas de cada kernel antes de que empiece el descenso.</translation>
    </message>
    <message>
        <source>How many children are bred for each choice.</source>
        <translation>Cuántos hijos se generan para cada elección.</translation>
    </message>
    <message>
        <source>At the start, a schedule that is slower by about this share is accepted with probability 1/e.</source>
        <translation>Al principio, una planificación más lenta en aproximadamente esta proporción se acepta una de cada e veces.</translation>
    </message>
    <message>
        <source>Trials without a new best that count as a stall.</source>
        <translation>Pruebas sin un nuevo mejor tiempo que cuentan como estancamiento.</translation>
    </message>
    <message>
        <source>The cosine from which two directions count as alike.</source>
        <translation>El coseno a partir del cual dos direcciones se consideran parecidas.</translation>
    </message>
    <message>
        <source>How many failed directions are remembered.</source>
        <translation>Cuántas direcciones fallidas se recuerdan.</translation>
    </message>
    <message>
        <source>Evolution</source>
        <translation>Evolución</translation>
    </message>
    <message>
        <source>Breeds schedules on an XGBoost model&apos;s predictions, and measures the most promising.</source>
        <translation>Hace evolucionar planificaciones según las predicciones de un modelo XGBoost y mide las más prometedoras.</translation>
    </message>
    <message>
        <source>Whose defaults the other options have: Temper&apos;s, or those that Ansor publishes.</source>
        <translation>Qué valores por defecto tienen las demás opciones: los de Temper o los que publica Ansor.</translation>
    </message>
    <message>
        <source>Schedules in each generation.</source>
        <translation>Planificaciones en cada generación.</translation>
    </message>
    <message>
        <source>Generations that are bred for each batch.</source>
        <translation>Generaciones que se producen para cada lote.</translation>
    </message>
    <message>
        <source>Schedules that are measured from each round of breeding.</source>
        <translation>Planificaciones que se miden de cada ronda de evolución.</translation>
    </message>
    <message>
        <source>The greatest share of the first generation that is the fastest trials.</source>
        <translation>La proporción máxima de la primera generación formada por las pruebas más rápidas.</translation>
    </message>
    <message>
        <source>Parents are drawn in proportion to this power of their predicted speed.</source>
        <translation>Los padres se eligen en proporción a esta potencia de su velocidad prevista.</translation>
    </message>
    <message>
        <source>The chance that a child is mutated.</source>
        <translation>La probabilidad de que un hijo mute.</translation>
    </message>
    <message>
        <source>The share of mutations that trade sizes. The rest draw one knob afresh.</source>
        <translation>La proporción de mutaciones que intercambian tamaños. Las demás sortean de nuevo un parámetro.</translation>
    </message>
    <message>
        <source>The chance that a child has two parents.</source>
        <translation>La probabilidad de que un hijo tenga dos padres.</translation>
    </message>
    <message>
        <source>The share of trials that are drawn at random.</source>
        <translation>La proporción de pruebas que se eligen al azar.</translation>
    </message>
    <message>
        <source>Trials, over all kernels, before the model is used.</source>
        <translation>Pruebas, entre todos los kernels, antes de usar el modelo.</translation>
    </message>
    <message>
        <source>The model is trained again when the trials have grown by this share.</source>
        <translation>El modelo se vuelve a entrenar cuando las pruebas han aumentado en esta proporción.</translation>
    </message>
    <message>
        <source>The most trees in the model.</source>
        <translation>El máximo de árboles del modelo.</translation>
    </message>
    <message>
        <source>The most levels of a tree.</source>
        <translation>El máximo de niveles de un árbol.</translation>
    </message>
    <message>
        <source>The learning rate.</source>
        <translation>La tasa de aprendizaje.</translation>
    </message>
    <message>
        <source>The least gain for which a tree splits.</source>
        <translation>La ganancia mínima para que un árbol se divida.</translation>
    </message>
    <message>
        <source>The share of the features that each split chooses from.</source>
        <translation>La proporción de las características entre las que elige cada división.</translation>
    </message>
    <message>
        <source>Droplet</source>
        <translation>Droplet</translation>
    </message>
    <message>
        <source>Coordinate descent to neighbours that a t-test finds faster. It stops when there is none.</source>
        <translation>Descenso por coordenadas hacia vecinos que son más rápidos según una prueba t. Se detiene cuando no hay ninguno.</translation>
    </message>
    <message>
        <source>Where a point has fewer neighbours than this, longer steps make up the number.</source>
        <translation>Si un punto tiene menos vecinos que este número, se completa con pasos más largos.</translation>
    </message>
    <message>
        <source>The greatest p with which a faster neighbour wins.</source>
        <translation>El mayor valor p con el que gana un vecino más rápido.</translation>
    </message>
    <message>
        <source>Go on from a random schedule where the descent would stop.</source>
        <translation>Continuar desde una planificación aleatoria cuando el descenso se detendría.</translation>
    </message>
    <message>
        <source>Random</source>
        <translation>Aleatoria</translation>
    </message>
    <message>
        <source>Draws legal schedules uniformly. The baseline that any other strategy must beat.</source>
        <translation>Sortea planificaciones válidas de manera uniforme. Es la referencia que toda otra estrategia debe superar.</translation>
    </message>
    <message>
        <source>How many 32-bit lanes each vector has.</source>
        <translation>Cuántos carriles de 32 bits tiene cada vector.</translation>
    </message>
    <message>
        <source>Whether a thread that has done its own tasks takes over those that others have not begun.</source>
        <translation>Si un hilo que terminó sus tareas asume las que otros no han empezado.</translation>
    </message>
    <message>
        <source>How many rows of the result a register tile holds.</source>
        <translation>Cuántas filas del resultado contiene una tesela de registros.</translation>
    </message>
    <message>
        <source>Whether a block of the left operand is first copied to rows that suit the cache.</source>
        <translation>Si un bloque del operando izquierdo se copia antes a filas adecuadas para la caché.</translation>
    </message>
    <message>
        <source>How many vectors wide a register tile and a panel of the right operand are.</source>
        <translation>Cuántos vectores de ancho tienen una tesela de registros y un panel del operando derecho.</translation>
    </message>
    <message>
        <source>How much of the reduction axis is done before the next panel.</source>
        <translation>Cuánto del eje de suma se procesa antes del siguiente panel.</translation>
    </message>
    <message>
        <source>About how many rows a task has.</source>
        <translation>Cuántas filas tiene una tarea, aproximadamente.</translation>
    </message>
    <message>
        <source>How many tiles wide a task is.</source>
        <translation>Cuántas teselas de ancho tiene una tarea.</translation>
    </message>
    <message>
        <source>How far ahead the weights are fetched. 0 leaves that to the processor.</source>
        <translation>Con cuánta antelación se precargan los pesos. 0 lo deja al procesador.</translation>
    </message>
    <message>
        <source>Greedy</source>
        <translation>Voraz</translation>
    </message>
    <message>
        <source>Changes one knob of the best schedule at a time, and stops when no change gains.</source>
        <translation>Cambia un parámetro de la mejor planificación cada vez, y se detiene cuando ningún cambio mejora.</translation>
    </message>
    <message>
        <source>Whether each thread has fixed tasks, takes over those that others have not begun, or a single one does all.</source>
        <translation>Si cada hilo tiene tareas fijas, asume las que otros no han empezado, o uno solo las hace todas.</translation>
    </message>
    <message>
        <source>How far ahead a tile fetches its own panel, if it does.</source>
        <translation>Con cuánta antelación precarga una tesela su propio panel, si lo hace.</translation>
    </message>
    <message>
        <source>Whether a task first reads the mask, and skips the keys that none of its queries sees.</source>
        <translation>Si una tarea lee primero la máscara y omite las claves que no ve ninguna de sus consultas.</translation>
    </message>
    <message>
        <source>Among how many tasks the keys of one head are divided.</source>
        <translation>Entre cuántas tareas se reparten las claves de una cabeza.</translation>
    </message>
    <message>
        <source>How many panels a task has.</source>
        <translation>Cuántos paneles tiene una tarea.</translation>
    </message>
    <message>
        <source>The loops over a task&apos;s tiles, the outer first: nm keeps a panel in cache, and mn a tile&apos;s rows.</source>
        <translation>Los bucles sobre las teselas de una tarea, primero el externo: nm mantiene en caché un panel, y mn, las filas de una tesela.</translation>
    </message>
    <message>
        <source>Whether threads divide the columns (n) or the rows (m) between them.</source>
        <translation>Si los hilos se reparten las columnas (n) o las filas (m).</translation>
    </message>
    <message>
        <source>How often a tile&apos;s reduction loop is unrolled.</source>
        <translation>Cuántos pasos de la suma da cada iteración del bucle de una tesela.</translation>
    </message>
    <message>
        <source>What a tile fetches early: its own panel a little ahead, its share of the next panel, or both.</source>
        <translation>Qué precarga una tesela: su propio panel un poco más adelante, su parte del siguiente panel, o ambos.</translation>
    </message>
    <message>
        <source>Whether a tile first fetches the places of its results and residuals.</source>
        <translation>Si una tesela precarga las posiciones de sus resultados y residuos.</translation>
    </message>
    <message>
        <source>How many vectors of keys a register tile of scores holds.</source>
        <translation>Cuántos vectores de claves contiene una tesela de registros de puntuaciones.</translation>
    </message>
    <message>
        <source>How many vectors wide a register tile of the result is.</source>
        <translation>Cuántos vectores de ancho tiene una tesela de registros del resultado.</translation>
    </message>
    <message>
        <source>About how many queries a task has. Their scores stay in cache.</source>
        <translation>Cuántas consultas tiene una tarea, aproximadamente. Sus puntuaciones permanecen en caché.</translation>
    </message>
    <message>
        <source>Whether the keys are transposed into panels, or each score is summed across lanes.</source>
        <translation>Si las claves se transponen en paneles o cada puntuación se suma entre carriles.</translation>
    </message>
    <message>
        <source>Whether the values are first copied into panels.</source>
        <translation>Si los valores se copian antes en paneles.</translation>
    </message>
    <message>
        <source>How often each of a tile&apos;s reduction loops is unrolled.</source>
        <translation>Cuántos pasos de una suma da cada iteración del bucle de una tesela.</translation>
    </message>
    <message>
        <source>About how many elements a task has.</source>
        <translation>Cuántos elementos tiene una tarea, aproximadamente.</translation>
    </message>
    <message>
        <source>How many vectors each iteration of a loop handles.</source>
        <translation>Cuántos vectores procesa cada iteración de un bucle.</translation>
    </message>
    <message>
        <source>Whether a row&apos;s exponentials are kept for the next pass, and not computed again.</source>
        <translation>Si las exponenciales de una fila se guardan para la siguiente pasada, en vez de recalcularse.</translation>
    </message>
    <message>
        <source>How many neighbouring elements a thread loads and stores at once.</source>
        <translation>Cuántos elementos contiguos carga y almacena un hilo a la vez.</translation>
    </message>
    <message>
        <source>How many warps a block has.</source>
        <translation>Cuántos warps tiene un bloque.</translation>
    </message>
    <message>
        <source>How many tiles of each operand shared memory holds. All but one are being loaded.</source>
        <translation>Cuántas teselas de cada operando contiene la memoria compartida. Todas menos una se están cargando.</translation>
    </message>
    <message>
        <source>How many rows of the result a warp keeps in registers.</source>
        <translation>Cuántas filas del resultado mantiene un warp en registros.</translation>
    </message>
    <message>
        <source>How many columns of the result a warp keeps in registers.</source>
        <translation>Cuántas columnas del resultado mantiene un warp en registros.</translation>
    </message>
    <message>
        <source>How many warps lie above each other in a block&apos;s tile.</source>
        <translation>Cuántos warps hay uno sobre otro en la tesela de un bloque.</translation>
    </message>
    <message>
        <source>How many warps lie beside each other in a block&apos;s tile.</source>
        <translation>Cuántos warps hay uno junto a otro en la tesela de un bloque.</translation>
    </message>
    <message>
        <source>Between how many warps a stage's reduction axis is divided.</source>
        <translation>Entre cuántos warps se reparte la profundidad de una etapa.</translation>
    </message>
    <message>
        <source>How much of the reduction axis each stage holds.</source>
        <translation>Cuánto del eje de suma contiene cada etapa.</translation>
    </message>
    <message>
        <source>In how many parts a stage&apos;s copies are issued, between its multiplications.</source>
        <translation>En cuántas partes se lanzan las copias de una etapa, entre sus multiplicaciones.</translation>
    </message>
    <message>
        <source>With wgmma, how many teams of warps take a block&apos;s tiles in turn, which overlaps their epilogues.</source>
        <translation>Con wgmma, cuántos equipos de warps se turnan las teselas de un bloque, lo que solapa sus epílogos.</translation>
    </message>
    <message>
        <source>Whether warps multiply with mma.sync, or warpgroups with wgmma and TMA.</source>
        <translation>Si multiplican los warps con mma.sync, o los grupos de warps con wgmma y TMA.</translation>
    </message>
    <message>
        <source>Between how many warps a panel&apos;s reduction axis is divided.</source>
        <translation>Entre cuántos warps se reparte el eje de reducción de un panel.</translation>
    </message>
    <message>
        <source>How many panels of 16 columns a block has.</source>
        <translation>Cuántos paneles de 16 columnas tiene un bloque.</translation>
    </message>
    <message>
        <source>How many groups of its columns a lane has in flight.</source>
        <translation>Cuántos grupos de sus columnas tiene en curso cada hilo.</translation>
    </message>
    <message>
        <source>Whether a block first reads the mask, and skips the keys that none of its queries sees.</source>
        <translation>Si un bloque lee primero la máscara y omite las claves que no ve ninguna de sus consultas.</translation>
    </message>
    <message>
        <source>Between how many blocks the keys of one query are divided.</source>
        <translation>Entre cuántos bloques se reparten las claves de una consulta.</translation>
    </message>
    <message>
        <source>Between how many blocks the reduction axis of one tile is divided.</source>
        <translation>Entre cuántos bloques se reparte el eje de suma de una tesela.</translation>
    </message>
    <message>
        <source>How many tiles the blocks go down before they move right.</source>
        <translation>Cuántas teselas bajan los bloques antes de avanzar a la derecha.</translation>
    </message>
    <message>
        <source>How many lanes share the reduction axis of a column.</source>
        <translation>Cuántos carriles comparten el eje de suma de una columna.</translation>
    </message>
    <message>
        <source>How many columns those lanes take together.</source>
        <translation>Cuántas columnas toman juntos esos carriles.</translation>
    </message>
    <message>
        <source>How many chunks of a column a lane has in flight.</source>
        <translation>Cuántos fragmentos de una columna tiene en curso un carril.</translation>
    </message>
    <message>
        <source>How many queries a block has.</source>
        <translation>Cuántas consultas tiene un bloque.</translation>
    </message>
    <message>
        <source>How many queries a warp keeps in registers.</source>
        <translation>Cuántas consultas mantiene un warp en registros.</translation>
    </message>
    <message>
        <source>How many columns of the result a block computes. With fewer than all, scores are computed again.</source>
        <translation>Cuántas columnas del resultado calcula un bloque. Si no son todas, las puntuaciones se recalculan.</translation>
    </message>
    <message>
        <source>Between how many warps the keys of a stage are divided.</source>
        <translation>Entre cuántos warps se reparten las claves de una etapa.</translation>
    </message>
    <message>
        <source>How many of a stage&apos;s keys and values a warp takes.</source>
        <translation>Cuántas claves y valores de una etapa toma un warp.</translation>
    </message>
    <message>
        <source>How many lanes share a key and its value.</source>
        <translation>Cuántos carriles comparten una clave y su valor.</translation>
    </message>
    <message>
        <source>How many keys those lanes have in flight.</source>
        <translation>Cuántas claves tienen en curso esos carriles.</translation>
    </message>
    <message>
        <source>How many threads share a row.</source>
        <translation>Cuántos hilos comparten una fila.</translation>
    </message>
    <message>
        <source>How many packs of a row a thread has in flight.</source>
        <translation>Cuántos paquetes de una fila tiene en curso un hilo.</translation>
    </message>
    <message>
        <source>How many packs a thread computes.</source>
        <translation>Cuántos paquetes calcula un hilo.</translation>
    </message>
    <message>
        <source>Columns of a tile.</source>
        <translation>Columnas de una tesela.</translation>
    </message>
    <message>
        <source>Slots of each buffer. With two, a tile moves while another is worked on.</source>
        <translation>Ranuras de cada búfer. Con dos, una tesela se transfiere mientras se procesa otra.</translation>
    </message>
    <message>
        <source>Cores that share each sum. One of them then adds their parts.</source>
        <translation>Núcleos que se reparten cada suma. Uno de ellos suma después sus partes.</translation>
    </message>
    <message>
        <source>Cores that work on the kernel. The others stay idle.</source>
        <translation>Núcleos que trabajan en el kernel. Los demás quedan inactivos.</translation>
    </message>
    <message>
        <source>Whether it runs on the systolic arrays or on the sparse cores.</source>
        <translation>Si se ejecuta en las matrices sistólicas o en los núcleos dispersos.</translation>
    </message>
    <message>
        <source>Which axis the dies divide first, as far as it has cores.</source>
        <translation>Qué eje se reparten primero los chiplets, según los núcleos que tenga.</translation>
    </message>
    <message>
        <source>Which dies hold the result.</source>
        <translation>Qué chiplets guardan el resultado.</translation>
    </message>
    <message>
        <source>Which dies hold the inputs.</source>
        <translation>Qué chiplets guardan las entradas.</translation>
    </message>
    <message>
        <source>Which dies hold the left operand.</source>
        <translation>Qué chiplets guardan el operando izquierdo.</translation>
    </message>
    <message>
        <source>Which dies hold the right operand.</source>
        <translation>Qué chiplets guardan el operando derecho.</translation>
    </message>
    <message>
        <source>Cores that share the batch.</source>
        <translation>Núcleos que se reparten el lote.</translation>
    </message>
    <message>
        <source>Cores that share the columns. The rows get those that are left.</source>
        <translation>Núcleos que se reparten las columnas. Los restantes se asignan a las filas.</translation>
    </message>
    <message>
        <source>Rows of a tile of the result.</source>
        <translation>Filas de una tesela del resultado.</translation>
    </message>
    <message>
        <source>Columns of a tile of the result.</source>
        <translation>Columnas de una tesela del resultado.</translation>
    </message>
    <message>
        <source>How much of the reduction axis is loaded at a time.</source>
        <translation>Cuánto del eje de suma se carga cada vez.</translation>
    </message>
    <message>
        <source>Matmuls in one tile.</source>
        <translation>Multiplicaciones de matrices en una tesela.</translation>
    </message>
    <message>
        <source>Whether the loop over rows or that over columns is outside.</source>
        <translation>Si el bucle externo es el de las filas o el de las columnas.</translation>
    </message>
    <message>
        <source>Which operand stays in the scratchpad for as long as it is needed again.</source>
        <translation>Qué operando permanece en la memoria local mientras se vuelva a necesitar.</translation>
    </message>
    <message>
        <source>Keys in a tile. With all of them, the softmax needs no rescaling.</source>
        <translation>Claves en una tesela. Con todas, el softmax no necesita reescalado.</translation>
    </message>
    <message>
        <source>Queries in a tile.</source>
        <translation>Consultas en una tesela.</translation>
    </message>
    <message>
        <source>Columns of the values in a tile. Each tile computes the scores again.</source>
        <translation>Columnas de los valores en una tesela. Cada tesela recalcula las puntuaciones.</translation>
    </message>
    <message>
        <source>Heads in one tile.</source>
        <translation>Cabezas en una tesela.</translation>
    </message>
    <message>
        <source>Whether a head&apos;s keys and values stay in the scratchpad for all its queries.</source>
        <translation>Si las claves y los valores de una cabeza permanecen en la memoria local para todas sus consultas.</translation>
    </message>
    <message>
        <source>Rows of a tile.</source>
        <translation>Filas de una tesela.</translation>
    </message>
    <message>
        <source>How much of a row is loaded at a time.</source>
        <translation>Cuánto de una fila se carga cada vez.</translation>
    </message>
    <message>
        <source>Whether a row that is one tile stays in the scratchpad, or is read again for each reduction.</source>
        <translation>Si una fila que ocupa una sola tesela permanece en la memoria local o se relee para cada reducción.</translation>
    </message>
    <message>
        <source>The longest step, as a share of a knob&apos;s range.</source>
        <translation>El paso más largo, como fracción del rango de un parámetro.</translation>
    </message>
    <message>
        <source>A tile&apos;s accumulators and operands</source>
        <translation>Acumuladores y operandos de una tesela</translation>
    </message>
    <message>
        <source>Vector registers</source>
        <translation>Registros vectoriales</translation>
    </message>
    <message>
        <source>L1 cache</source>
        <translation>Caché L1</translation>
    </message>
    <message>
        <source>L2 cache</source>
        <translation>Caché L2</translation>
    </message>
    <message>
        <source>A thread&apos;s values, estimated</source>
        <translation>Valores de un hilo, estimados</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>Registros</translation>
    </message>
    <message>
        <source>A block&apos;s tiles</source>
        <translation>Teselas de un bloque</translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation>Memoria compartida</translation>
    </message>
    <message>
        <source>All the kernel&apos;s data</source>
        <translation>Todos los datos del kernel</translation>
    </message>
    <message>
        <source>A core&apos;s buffers</source>
        <translation>Búferes de un núcleo</translation>
    </message>
    <message>
        <source>Scratchpad</source>
        <translation>Memoria local</translation>
    </message>
    <message>
        <source>What the innermost loop reuses</source>
        <translation>Lo que reutiliza el bucle más interno</translation>
    </message>
    <message>
        <source>A task&apos;s blocks of both operands</source>
        <translation>Bloques de ambos operandos de una tarea</translation>
    </message>
    <message>
        <source>A task&apos;s scores</source>
        <translation>Puntuaciones de una tarea</translation>
    </message>
    <message>
        <source>A task&apos;s scores, keys and values</source>
        <translation>Puntuaciones, claves y valores de una tarea</translation>
    </message>
    <message>
        <source>A row</source>
        <translation>Una fila</translation>
    </message>
    <message>
        <source>A task&apos;s data</source>
        <translation>Datos de una tarea</translation>
    </message>
    <message>
        <source>Why tiling matters</source>
        <translation>Por qué importan las teselas</translation>
    </message>
    <message>
        <source>Every cell computes the same matmul. Only its tile sizes differ. Small tiles load the same operands again and again, and the largest do not fit the scratchpad. The slowest cell takes over 15 times as long as the fastest, and 20 random trials usually miss the best one.</source>
        <translation>Cada celda calcula el mismo producto de dos matrices. Solo cambia el tamaño de sus teselas. Las pequeñas cargan los mismos operandos una y otra vez, y las más grandes no caben en la memoria local. La celda más lenta tarda más de 15 veces lo que la más rápida, y 20 intentos al azar no suelen dar con la mejor.</translation>
    </message>
    <message>
        <source>Descent gets stuck</source>
        <translation>El descenso se atasca</translation>
    </message>
    <message>
        <source>Descent moves to its fastest neighbour, and stops where none is faster. But a tile that does not divide the matrix leaves a wasteful partial tile, which makes ridges with valleys between them. From three starts in four or more, descent ends in the wrong valley. Click a cell to start there.</source>
        <translation>El descenso pasa a su vecino más rápido y se detiene donde ninguno es más rápido. Pero una tesela que no divide la matriz deja un último trozo desaprovechado, lo que crea crestas con valles entre ellas. Desde al menos tres de cada cuatro inicios, el descenso acaba en el valle equivocado. Haga clic en una celda para empezar allí.</translation>
    </message>
    <message>
        <source>Descent</source>
        <translation>Descenso</translation>
    </message>
    <message>
        <source>Annealing gets out</source>
        <translation>El recocido escapa</translation>
    </message>
    <message>
        <source>Annealing sometimes accepts a slower step, and so crosses a ridge. The cold search never does. When it is stuck, it goes back to another of its best cells, or else tries a random one. On this landscape a warm search finds the optimum more often than a cold one, and than a hot one, which wanders. Try the temperature, and then 50 seeds.</source>
        <translation>El recocido acepta a veces un paso más lento, y así cruza una cresta. El recorrido frío nunca lo hace. Si se atasca, vuelve a otra de sus mejores celdas o prueba una al azar. En este paisaje, un recorrido templado halla el óptimo más a menudo que uno frío y que uno caliente, que deambula. Pruebe la temperatura y luego 50 semillas.</translation>
    </message>
    <message>
        <source>Cold</source>
        <translation>Frío</translation>
    </message>
    <message>
        <source>Warm</source>
        <translation>Templado</translation>
    </message>
    <message>
        <source>Hot</source>
        <translation>Caliente</translation>
    </message>
    <message>
        <source>Step size and diversity</source>
        <translation>Tamaño del paso y diversidad</translation>
    </message>
    <message>
        <source>Short steps make slow progress. Adaptive steps are long at first and after a loss, and shorter after a gain. Diversity also skips directions that have just failed. With only 15 trials, each of the two ends nearer the optimum on this landscape. On larger spaces diversity matters less.</source>
        <translation>Los pasos cortos avanzan despacio. Los adaptativos son largos al principio y tras empeorar, y más cortos tras mejorar. La diversidad omite además los rumbos que acaban de fallar. Con solo 15 pruebas, cada una de las dos técnicas acaba más cerca del óptimo en este paisaje. En espacios mayores, la diversidad importa menos.</translation>
    </message>
    <message>
        <source>Short steps</source>
        <translation>Pasos cortos</translation>
    </message>
    <message>
        <source>Adaptive steps</source>
        <translation>Pasos adaptativos</translation>
    </message>
    <message>
        <source>With diversity</source>
        <translation>Con diversidad</translation>
    </message>
    <message>
        <source>Evolution against CoDSA</source>
        <translation>Evolución contra CoDSA</translation>
    </message>
    <message>
        <source>Evolution breeds a population on a model&apos;s predictions, which cost no trials. Well rated members become parents more often. A crossover takes knobs from two parents, and a mutation changes some. After the last generation, the best rated cells are measured, and the model learns from them. With 25 trials, it finds the optimum from about half of all seeds.</source>
        <translation>La evolución cría una población según las predicciones de un modelo, que no cuestan pruebas. Los miembros bien puntuados son padres más a menudo. Un cruce toma parámetros de dos padres, y una mutación cambia algunos. Tras la última generación se miden las celdas mejor puntuadas, y el modelo aprende de ellas. Con 25 pruebas halla el óptimo con cerca de la mitad de las semillas.</translation>
    </message>
    <message>
        <source>A surrogate guides the steps</source>
        <translation>Un modelo sustituto guía los pasos</translation>
    </message>
    <message>
        <source>CoDSA fits a model to its trials, and takes the step that the model likes best. The second map is what the model believes: it starts flat, and takes on the shape of the true landscape where the search has been. With the same 25 trials, the guided search ends nearer the optimum.</source>
        <translation>CoDSA ajusta un modelo a sus pruebas y da el paso que el modelo prefiere. El segundo mapa es lo que cree el modelo: empieza plano y toma la forma del paisaje real por donde ha pasado la búsqueda. Con las mismas 25 pruebas, la búsqueda guiada termina más cerca del óptimo.</translation>
    </message>
    <message>
        <source>Guided</source>
        <translation>Guiada</translation>
    </message>
    <message>
        <source>Unguided</source>
        <translation>Sin guía</translation>
    </message>
    <message>
        <source>How evolution breeds</source>
        <translation>Cómo cría la evolución</translation>
    </message>
    <message>
        <source>Evolution looks over the whole landscape, and measures in batches. CoDSA searches locally, and updates its model after every trial. Here both beat random search, and CoDSA finds the optimum more often. One seed can show the opposite, so run 50.</source>
        <translation>La evolución mira todo el paisaje y mide por lotes. CoDSA camina y actualiza su modelo tras cada prueba. Aquí ambas superan al azar, y CoDSA halla el óptimo más a menudo. Una sola semilla puede mostrar lo contrario, así que ejecute 50.</translation>
    </message>
    <message>
        <source>Trading accuracy for speed</source>
        <translation>Cambiar exactitud por velocidad</translation>
    </message>
    <message>
        <source>Each cell stores SmolLM2&apos;s attention and MLP weights in other formats. Fewer bits make a token faster, and move the model&apos;s predictions further from FP32&apos;s, which KL measures. The fastest cell loses too much. Within a KL of 0.025, the best is over twice as fast as FP32, and gives the two parts different formats. Change the limit, and watch the optimum move.</source>
        <translation>Cada celda guarda en otros formatos los pesos de la atención y del MLP de SmolLM2. Con menos bits un token sale antes, y las predicciones se alejan de las de FP32, lo que mide la KL. La celda más rápida pierde demasiado. Con una KL de hasta 0,025, la mejor es más del doble de rápida que FP32, y da formatos distintos a las dos partes. Cambie el límite y vea moverse el óptimo.</translation>
    </message>
    <message>
        <source>It is bound by memory: it moves %1 a call, at %2 of the bandwidth.</source>
        <translation>Lo limita la memoria: mueve %1 por llamada, al %2 del ancho de banda.</translation>
    </message>
    <message>
        <source>It is bound by compute, at %1 of the peak.</source>
        <translation>Lo limita el cómputo, al %1 del pico.</translation>
    </message>
    <message>
        <source>It is bound by its calls: each takes only %1, and its arithmetic and memory explain %2 of that.</source>
        <translation>Lo limitan sus llamadas: cada una dura solo %1, y la aritmética y la memoria explican el %2 de eso.</translation>
    </message>
    <message>
        <source>It is bound by launches, which take %1 of its time.</source>
        <translation>Lo limitan los lanzamientos, que ocupan el %1 de su tiempo.</translation>
    </message>
    <message>
        <source>%1: %2, where the %3 holds %4.</source>
        <translation>%1: %2, y en %3 caben %4.</translation>
    </message>
    <message>
        <source>Its %1 threads are idle for %2 of its time.</source>
        <translation>Sus %1 hilos están ociosos el %2 de su tiempo.</translation>
    </message>
    <message>
        <source>Tiles of %1 rows do not divide %2, so %3 of their room is empty.</source>
        <translation>Las teselas de %1 filas no dividen %2, así que el %3 de su espacio queda vacío.</translation>
    </message>
    <message>
        <source>Tiles of %1 columns do not divide %2, so %3 of their room is empty.</source>
        <translation>Las teselas de %1 columnas no dividen %2, así que el %3 de su espacio queda vacío.</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1: %2.</translation>
    </message>
    <message>
        <source>Its pinned schedule took %1 a call, and another took %2.</source>
        <translation>Su planificación fijada tardó %1 por llamada, y otra tardó %2.</translation>
    </message>
    <message>
        <source>The arrays wait for the vector unit for %1 of its time.</source>
        <translation>Las matrices esperan a la unidad vectorial el %1 de su tiempo.</translation>
    </message>
    <message>
        <source>The arrays wait for loads for %1 of its time.</source>
        <translation>Las matrices esperan cargas el %1 de su tiempo.</translation>
    </message>
    <message>
        <source>The arrays wait for stores for %1 of its time.</source>
        <translation>Las matrices esperan escrituras el %1 de su tiempo.</translation>
    </message>
    <message>
        <source>The arrays wait for other cores for %1 of its time.</source>
        <translation>Las matrices esperan a otros núcleos el %1 de su tiempo.</translation>
    </message>
    <message>
        <source>Some cores have no work for %1 of its time.</source>
        <translation>Algunos núcleos no tienen trabajo el %1 de su tiempo.</translation>
    </message>
    <message>
        <source>Its tasks, %1 in all, do not share out evenly among %2.</source>
        <translation>Sus tareas, %1 en total, no se reparten por igual entre %2.</translation>
    </message>
    <message>
        <source>Its tiles of %1 load %2 times as much for each multiply-add as tiles of %3.</source>
        <translation>Sus teselas de %1 cargan %2 veces lo que cargan las de %3 por cada multiplicación y suma.</translation>
    </message>
    <message>
        <source>Their tiles and working sets do not explain the difference.</source>
        <translation>Sus teselas y conjuntos de trabajo no explican la diferencia.</translation>
    </message>
    <message>
        <source>won when the finalists were measured again</source>
        <translation>ganó al medir de nuevo a los finalistas</translation>
    </message>
    <message>
        <source>keeps its default: the budget did not reach it</source>
        <translation>conserva la predeterminada: el presupuesto no le alcanzó</translation>
    </message>
    <message>
        <source>keeps its default: no time was left to measure its finalists again</source>
        <translation>conserva la predeterminada: no quedó tiempo para medir de nuevo a sus finalistas</translation>
    </message>
    <message>
        <source>the time ran out before it was measured</source>
        <translation>el tiempo se agotó antes de medirlo</translation>
    </message>
    <message>
        <source>keeps its default: the tuned model was no faster</source>
        <translation>conserva la predeterminada: el modelo ajustado no fue más rápido</translation>
    </message>
    <message>
        <source>keeps its default: the tuned model&apos;s outputs differed from the default&apos;s</source>
        <translation>conserva la predeterminada: las salidas del modelo ajustado fueron distintas</translation>
    </message>
    <message>
        <source>keeps its default: its finalist was %1% slower in the whole model</source>
        <translation>conserva la predeterminada: su finalista fue un %1% más lento en el modelo completo</translation>
    </message>
    <message>
        <source>too large for functional simulation, so checked only for hazards and capacity</source>
        <translation>demasiado grande para la simulación funcional, así que solo se comprobaron los riesgos y la capacidad</translation>
    </message>
    <message>
        <source>no time was left for functional simulation, so checked only for hazards and capacity</source>
        <translation>no quedó tiempo para la simulación funcional, así que solo se comprobaron los riesgos y la capacidad</translation>
    </message>
    <message>
        <source>keeps its default: no finalist was faster when measured again</source>
        <translation>conserva la predeterminada: ningún finalista fue más rápido al medirlo de nuevo</translation>
    </message>
    <message>
        <source>a faster one failed its check</source>
        <translation>una más rápida no pasó su comprobación</translation>
    </message>
    <message>
        <source>It is bound by the arrays, which work for %1 of its time.</source>
        <translation>Lo limitan las matrices, que trabajan el %1 de su tiempo.</translation>
    </message>
    <message>
        <source>It is bound by the vector unit, which works for %1 of its time.</source>
        <translation>Lo limita la unidad vectorial, que trabaja el %1 de su tiempo.</translation>
    </message>
    <message>
        <source>It is bound by memory: tiles are on their way for %1 of its time.</source>
        <translation>Lo limita la memoria: hay teselas en tránsito el %1 de su tiempo.</translation>
    </message>
</context>
</TS>
