<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="es_ES">
<context>
    <name>Captions</name>
    <message>
        <source>Run %1: %2</source>
        <translation>Ejecución %1: %2</translation>
    </message>
    <message>
        <source>replayed from a recording</source>
        <translation>reproducida de una grabación</translation>
    </message>
    <message>
        <source>A projection of what the run tried</source>
        <translation>Una proyección de lo que probó la ejecución</translation>
    </message>
    <message>
        <source>The start.</source>
        <translation>El punto de partida.</translation>
    </message>
    <message>
        <source>Drawn at random.</source>
        <translation>Elegida al azar.</translation>
    </message>
    <message>
        <source>From earlier work.</source>
        <translation>De un trabajo previo.</translation>
    </message>
    <message>
        <source>Bred from trial %1.</source>
        <translation>Cruce a partir de la prueba %1.</translation>
    </message>
    <message>
        <source>Bred in generation %1, and rated %2 by the model.</source>
        <translation>Creada en la generación %1; el modelo le da %2.</translation>
    </message>
    <message>
        <source>Step (%1).</source>
        <translation>Paso (%1).</translation>
    </message>
    <message>
        <source>It failed.</source>
        <translation>Falló.</translation>
    </message>
    <message>
        <source>%1 faster, accepted.</source>
        <translation>%1 más rápida, aceptada.</translation>
    </message>
    <message>
        <source>%1 slower, rejected.</source>
        <translation>%1 más lenta, rechazada.</translation>
    </message>
    <message>
        <source>%1 slower, accepted with probability %2 at T = %3.</source>
        <translation>%1 más lenta, aceptada con probabilidad %2 a T = %3.</translation>
    </message>
    <message>
        <source>%1 slower, rejected: its chance was %2 at T = %3.</source>
        <translation>%1 más lenta, rechazada: su probabilidad era %2 a T = %3.</translation>
    </message>
    <message>
        <source>%1 faster: a new best.</source>
        <translation>%1 más rápida: la nueva mejor.</translation>
    </message>
    <message>
        <source>%1 slower than the best.</source>
        <translation>%1 más lenta que la mejor.</translation>
    </message>
    <message>
        <source>It stopped after trial %1: it has no move left to try.</source>
        <translation>Se detuvo tras la prueba %1: no le quedan movimientos.</translation>
    </message>
    <message>
        <source>Skipped %1: cosine %2 to a direction that just failed.</source>
        <translation>Omitidas: %1, por coseno %2 con un rumbo que acaba de fallar.</translation>
    </message>
    <message>
        <source>best %1</source>
        <translation>mejor: %1</translation>
    </message>
    <message>
        <source>%1 seeds: the optimum in %2, and %3 from it on average.</source>
        <translation>%1 semillas: el óptimo en el %2, y a %3 de él en promedio.</translation>
    </message>
    <message numerus="yes">
        <source>Find the fastest cell: click one to measure it. You have %Ln trial(s) left.</source>
        <translation>
            <numerusform>Encuentre la celda más rápida: haga clic en una para medirla. Le queda %Ln prueba.</numerusform>
            <numerusform>Encuentre la celda más rápida: haga clic en una para medirla. Le quedan %Ln pruebas.</numerusform>
        </translation>
    </message>
    <message>
        <source>You have place %1 of %2, by the best time and then by the trials that it took.</source>
        <translation>Ocupa el puesto %1 de %2, por el mejor tiempo y luego por las pruebas que necesitó.</translation>
    </message>
    <message>
        <source>replayed from %1</source>
        <translation>reproducido de %1</translation>
    </message>
    <message>
        <source>A population of %1 starts from the fastest trials and random cells. The model rates them.</source>
        <translation>Una población de %1 parte de las pruebas más rápidas y de celdas al azar. El modelo las puntúa.</translation>
    </message>
    <message>
        <source>Generation %1. Parents selected: %2. Crossovers: %3. Mutations: %4.</source>
        <translation>Generación %1. Padres seleccionados: %2. Cruces: %3. Mutaciones: %4.</translation>
    </message>
    <message>
        <source>The model picks %1 to measure.</source>
        <translation>El modelo elige %1 para medir.</translation>
    </message>
    <message>
        <source>Chosen by hand.</source>
        <translation>Elegida a mano.</translation>
    </message>
    <message>
        <source>A random cell, to have something to start from.</source>
        <translation>Una celda al azar, para tener de dónde partir.</translation>
    </message>
    <message>
        <source>No step is left near its best cells, so it tries a random one.</source>
        <translation>No quedan pasos cerca de sus mejores celdas, así que prueba una al azar.</translation>
    </message>
    <message>
        <source>A random cell, in case the model is wrong.</source>
        <translation>Una celda al azar, por si el modelo se equivoca.</translation>
    </message>
    <message>
        <source>Back to trial %1, then a step (%2).</source>
        <translation>Vuelve a la prueba %1 y da un paso (%2).</translation>
    </message>
    <message>
        <source>Its loss of %1 is over the limit.</source>
        <translation>Su pérdida de %1 supera el límite.</translation>
    </message>
    <message>
        <source>As fast, accepted.</source>
        <translation>Igual de rápida, aceptada.</translation>
    </message>
    <message>
        <source>No faster, rejected.</source>
        <translation>No es más rápida, rechazada.</translation>
    </message>
    <message>
        <source>As fast as the best.</source>
        <translation>Tan rápida como la mejor.</translation>
    </message>
    <message>
        <source>place %1, %2</source>
        <translation>puesto %1, %2</translation>
    </message>
    <message>
        <source>best is the optimum</source>
        <translation>la mejor es el óptimo</translation>
    </message>
</context>
<context>
    <name>CurvesPainter</name>
    <message>
        <source>trial %1</source>
        <translation>prueba %1</translation>
    </message>
    <message>
        <source>The mean best over all seeds, with its 95% band</source>
        <translation>Media del mejor de cada semilla, con su banda del 95%</translation>
    </message>
    <message>
        <source>The best so far</source>
        <translation>Lo mejor hasta ahora</translation>
    </message>
    <message>
        <source>Temperature</source>
        <translation>Temperatura</translation>
    </message>
    <message>
        <source>Chance to accept a step</source>
        <translation>Probabilidad de aceptar un paso</translation>
    </message>
    <message>
        <source>slower by</source>
        <translation>más lento en</translation>
    </message>
</context>
<context>
    <name>ExportDialogs</name>
    <message>
        <source>Export Code</source>
        <translation>Exportar código</translation>
    </message>
    <message>
        <source>Writes %1 as code that runs without Temper, with its weights and an example that checks itself.</source>
        <translation>Escribe %1 como código que funciona sin Temper, con sus pesos y un ejemplo que se comprueba a sí mismo.</translation>
    </message>
    <message>
        <source>What</source>
        <translation>Qué</translation>
    </message>
    <message>
        <source>The whole model</source>
        <translation>El modelo entero</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>Destino</translation>
    </message>
    <message>
        <source>Threads or cores</source>
        <translation>Hilos o núcleos</translation>
    </message>
    <message>
        <source>Schedules</source>
        <translation>Planificaciones</translation>
    </message>
    <message>
        <source>Name in the code</source>
        <translation>Nombre en el código</translation>
    </message>
    <message>
        <source>That of the model or kernel</source>
        <translation>El del modelo o del kernel</translation>
    </message>
    <message>
        <source>Folder of inputs</source>
        <translation>Carpeta de entradas</translation>
    </message>
    <message>
        <source>Folder for the export</source>
        <translation>Carpeta de la exportación</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Exportar</translation>
    </message>
    <message>
        <source>Choose a folder for the export.</source>
        <translation>Elija una carpeta para la exportación.</translation>
    </message>
    <message>
        <source>Export Trials</source>
        <translation>Exportar pruebas</translation>
    </message>
    <message>
        <source>One kernel&apos;s file opens again as a recorded space.</source>
        <translation>El archivo de un solo kernel se puede abrir como espacio grabado.</translation>
    </message>
    <message>
        <source>Every kernel</source>
        <translation>Todos los kernels</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>Formato</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>Guardar…</translation>
    </message>
    <message>
        <source>A T4 file is about one kernel. Choose one.</source>
        <translation>Un archivo T4 trata de un solo kernel. Elija uno.</translation>
    </message>
    <message>
        <source>Trials in %1: %2</source>
        <translation>Pruebas en %1: %2</translation>
    </message>
    <message>
        <source>Generated inputs</source>
        <translation>Entradas generadas</translation>
    </message>
    <message>
        <source>Target&apos;s default</source>
        <translation>Los del destino</translation>
    </message>
    <message>
        <source>Overwrite existing files</source>
        <translation>Sobrescribir los archivos existentes</translation>
    </message>
    <message>
        <source>That folder already holds an export. Choose another, or allow its files to be overwritten.</source>
        <translation>Esa carpeta ya contiene una exportación. Elija otra o permita sobrescribir sus archivos.</translation>
    </message>
</context>
<context>
    <name>FileDialogs</name>
    <message>
        <source>Open Model</source>
        <translation>Abrir modelo</translation>
    </message>
    <message>
        <source>Open NPU</source>
        <translation>Abrir NPU</translation>
    </message>
    <message>
        <source>NPU descriptions (*.json)</source>
        <translation>Descripciones de NPU (*.json)</translation>
    </message>
    <message>
        <source>Open Scenario</source>
        <translation>Abrir escenario</translation>
    </message>
    <message>
        <source>Scenarios (*.json)</source>
        <translation>Escenarios (*.json)</translation>
    </message>
    <message>
        <source>Open Project</source>
        <translation>Abrir proyecto</translation>
    </message>
    <message>
        <source>Temper projects (*.temper)</source>
        <translation>Proyectos de Temper (*.temper)</translation>
    </message>
    <message>
        <source>Choose a Folder</source>
        <translation>Elegir una carpeta</translation>
    </message>
    <message>
        <source>Save as Picture</source>
        <translation>Guardar como imagen</translation>
    </message>
    <message>
        <source>Save as CSV</source>
        <translation>Guardar como CSV</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>Todos los archivos (*)</translation>
    </message>
    <message>
        <source>Save as an Animation</source>
        <translation>Guardar como animación</translation>
    </message>
    <message>
        <source>Import Schedules</source>
        <translation>Importar planificaciones</translation>
    </message>
    <message>
        <source>Save the Study</source>
        <translation>Guardar el estudio</translation>
    </message>
    <message>
        <source>Models, configurations and recorded spaces (*.onnx *.gguf *.safetensors *.json *.csv *.tsv *.gz)</source>
        <translation>Modelos, configuraciones y espacios grabados (*.onnx *.gguf *.safetensors *.json *.csv *.tsv *.gz)</translation>
    </message>
    <message>
        <source>Open a Lesson</source>
        <translation>Abrir una lección</translation>
    </message>
    <message>
        <source>Lessons (*.lesson *.json)</source>
        <translation>Lecciones (*.lesson *.json)</translation>
    </message>
    <message>
        <source>Save the Lesson</source>
        <translation>Guardar la lección</translation>
    </message>
    <message>
        <source>Save as a Web Page</source>
        <translation>Guardar como página web</translation>
    </message>
</context>
<context>
    <name>GraphLayout</name>
    <message>
        <source>Drawing a graph needs Graphviz. Install the package graphviz.</source>
        <translation>Para dibujar un grafo se necesita Graphviz. Instale el paquete graphviz.</translation>
    </message>
    <message>
        <source>Graphviz cannot lay out this graph. Try it folded. %1</source>
        <translation>Graphviz no puede trazar este grafo. Inténtelo con las capas plegadas. %1</translation>
    </message>
</context>
<context>
    <name>GraphScene</name>
    <message>
        <source>Layer ×%1</source>
        <translation>Capa ×%1</translation>
    </message>
    <message>
        <source>Double-click to open</source>
        <translation>Doble clic para abrir</translation>
    </message>
</context>
<context>
    <name>HeatMap</name>
    <message>
        <source>Not measured</source>
        <translation>Sin medir</translation>
    </message>
    <message>
        <source>Not in the space</source>
        <translation>Fuera del espacio</translation>
    </message>
    <message>
        <source>Illegal: %1</source>
        <translation>No válida: %1</translation>
    </message>
    <message>
        <source>Failed: %1</source>
        <translation>Fallida: %1</translation>
    </message>
    <message>
        <source>%1, %2 from the fastest</source>
        <translation>%1, %2 respecto a la más rápida</translation>
    </message>
    <message>
        <source>A projection: each cell has its best time over the other knobs</source>
        <translation>Una proyección: cada celda tiene su mejor tiempo entre los demás parámetros</translation>
    </message>
    <message>
        <source>A slice at %1</source>
        <translation>Un corte en %1</translation>
    </message>
    <message>
        <source>optimum</source>
        <translation>óptimo</translation>
    </message>
    <message>
        <source>fastest</source>
        <translation>más rápida</translation>
    </message>
    <message>
        <source>local minimum</source>
        <translation>mínimo local</translation>
    </message>
    <message>
        <source>illegal</source>
        <translation>no válida</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>fallida</translation>
    </message>
    <message>
        <source>KL divergence %1</source>
        <translation>Divergencia KL %1</translation>
    </message>
    <message>
        <source>KL over %1</source>
        <translation>KL mayor que %1</translation>
    </message>
</context>
<context>
    <name>JobDialogs</name>
    <message>
        <source>Schedules</source>
        <translation>Planificaciones</translation>
    </message>
    <message>
        <source>Best known</source>
        <translation>Mejor conocido</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>Por defecto</translation>
    </message>
    <message>
        <source>Vendor-like</source>
        <translation>Tipo fabricante</translation>
    </message>
    <message>
        <source>Each strategy gets one run for each seed, with the toolbar&apos;s target and budget.</source>
        <translation>Cada estrategia tiene una ejecución por semilla, con el destino y el límite de la barra de herramientas.</translation>
    </message>
    <message>
        <source>Variants, one on each line</source>
        <translation>Variantes, una por línea</translation>
    </message>
    <message>
        <source>Seeds</source>
        <translation>Semillas</translation>
    </message>
    <message>
        <source>Choose at least one strategy.</source>
        <translation>Elija al menos una estrategia.</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Perfil</translation>
    </message>
    <message>
        <source>Forward passes</source>
        <translation>Pasadas</translation>
    </message>
    <message>
        <source>Run on Data</source>
        <translation>Ejecutar con datos</translation>
    </message>
    <message>
        <source>Computes the model&apos;s outputs with the best schedules known. The inputs are input_N.pb or NAME.npy files, and the outputs are of the same kind.</source>
        <translation>Calcula las salidas del modelo con las mejores planificaciones conocidas. Las entradas son archivos input_N.pb o NOMBRE.npy, y las salidas son del mismo tipo.</translation>
    </message>
    <message>
        <source>Folder of inputs</source>
        <translation>Carpeta de entradas</translation>
    </message>
    <message>
        <source>Folder for outputs</source>
        <translation>Carpeta de salidas</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>Tolerancia</translation>
    </message>
    <message>
        <source>To compare with outputs beside the inputs</source>
        <translation>Para comparar con las salidas junto a las entradas</translation>
    </message>
    <message>
        <source>Use the float64 reference interpreter instead</source>
        <translation>Usar en su lugar el intérprete de referencia float64</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Ejecutar</translation>
    </message>
    <message>
        <source>Choose both folders.</source>
        <translation>Elija ambas carpetas.</translation>
    </message>
    <message>
        <source>The tolerance must be a number of 0 or more.</source>
        <translation>La tolerancia debe ser un número mayor o igual que 0.</translation>
    </message>
    <message>
        <source>Self-Test</source>
        <translation>Autodiagnóstico</translation>
    </message>
    <message>
        <source>Checks random kernels on %1, under random schedules, against the reference.</source>
        <translation>Comprueba kernels aleatorios en %1, con planificaciones aleatorias, frente al intérprete de referencia.</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernels</translation>
    </message>
    <message>
        <source>Schedules of each</source>
        <translation>Planificaciones por kernel</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>Semilla</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>Comprobar</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>Trabajadores</translation>
    </message>
    <message>
        <source>Commands, one on each line</source>
        <translation>Comandos, uno por línea</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Guardar</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>Destino</translation>
    </message>
    <message>
        <source>Available</source>
        <translation>Disponible</translation>
    </message>
    <message>
        <source>Hardware, or why there is none</source>
        <translation>Hardware, o por qué no hay</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>sí</translation>
    </message>
    <message>
        <source>no</source>
        <translation>no</translation>
    </message>
    <message>
        <source>Targets</source>
        <translation>Destinos</translation>
    </message>
    <message>
        <source>Times %1, kernel by kernel.</source>
        <translation>Mide %1, kernel por kernel.</translation>
    </message>
    <message>
        <source>A worker compiles, checks and times kernels. With none listed, Temper starts its own on this machine. Several with the same device share a run&apos;s trials.</source>
        <translation>Un trabajador compila, comprueba y cronometra kernels. Si no hay ninguno en la lista, Temper inicia el suyo en esta máquina. Varios con el mismo dispositivo se reparten las pruebas de una ejecución.</translation>
    </message>
    <message>
        <source>Compare Strategies</source>
        <translation>Comparar estrategias</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Comparar</translation>
    </message>
    <message>
        <source>Timeout per kernel, in seconds</source>
        <translation>Tiempo límite por kernel, en segundos</translation>
    </message>
    <message>
        <source>Generate</source>
        <translation>Generar</translation>
    </message>
    <message>
        <source>Continues a prompt with the likeliest token at each step. The prompt and the answer are ids from the model&apos;s tokenizer.</source>
        <translation>Continúa un prompt con el token más probable en cada paso. El prompt y la respuesta son ids del tokenizador del modelo.</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>Prompt</translation>
    </message>
    <message>
        <source>New tokens</source>
        <translation>Tokens nuevos</translation>
    </message>
    <message>
        <source>Training and Sparsity</source>
        <translation>Entrenamiento y dispersión</translation>
    </message>
    <message>
        <source>Opens the model as a training step, with its smallest weights zeroed, or both. That adds another entry to the project.</source>
        <translation>Abre el modelo como paso de entrenamiento, con sus pesos más pequeños a cero, o ambas cosas. Eso añade otra entrada al proyecto.</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>Entrenamiento</translation>
    </message>
    <message>
        <source>None: a forward pass</source>
        <translation>Ninguno: una pasada hacia delante</translation>
    </message>
    <message>
        <source>Sparsity</source>
        <translation>Dispersión</translation>
    </message>
    <message>
        <source>A share such as 80%, or a pattern such as 2:4</source>
        <translation>Una fracción como 80%, o un patrón como 2:4</translation>
    </message>
    <message>
        <source>Block of zeros</source>
        <translation>Bloque de ceros</translation>
    </message>
    <message>
        <source>The size of the NPU&apos;s array</source>
        <translation>El tamaño de la matriz de la NPU</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Abrir</translation>
    </message>
    <message>
        <source>Train on Data</source>
        <translation>Entrenar con datos</translation>
    </message>
    <message>
        <source>Takes steps on the samples in turn, and writes the loss, the gradients and the new weights. A sample is a folder of inputs with labels.npy.</source>
        <translation>Da pasos con las muestras por turno, y escribe la pérdida, los gradientes y los nuevos pesos. Una muestra es una carpeta de entradas con labels.npy.</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Pasos</translation>
    </message>
    <message>
        <source>One for each sample</source>
        <translation>Uno por muestra</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>Tasa de aprendizaje</translation>
    </message>
    <message>
        <source>Train</source>
        <translation>Entrenar</translation>
    </message>
    <message>
        <source>The learning rate must be a number of 0 or more.</source>
        <translation>La tasa de aprendizaje debe ser un número mayor o igual que 0.</translation>
    </message>
    <message>
        <source>Runs: %1. They take up to %2.</source>
        <translation>Ejecuciones: %1. Tardan hasta %2.</translation>
    </message>
    <message>
        <source>Runs: %1, with %2 in all. The time left shows once the first has ended.</source>
        <translation>Ejecuciones: %1, con %2 en total. El tiempo restante aparece al terminar la primera.</translation>
    </message>
    <message>
        <source>Runs: %1. The time left shows once the first has ended.</source>
        <translation>Ejecuciones: %1. El tiempo restante aparece al terminar la primera.</translation>
    </message>
</context>
<context>
    <name>LanePainter</name>
    <message>
        <source>within reach</source>
        <translation>al alcance</translation>
    </message>
    <message>
        <source>skipped</source>
        <translation>omitida</translation>
    </message>
    <message>
        <source>parent</source>
        <translation>padre</translation>
    </message>
    <message>
        <source>mutation</source>
        <translation>mutación</translation>
    </message>
    <message>
        <source>crossover</source>
        <translation>cruce</translation>
    </message>
    <message>
        <source>to be measured</source>
        <translation>por medir</translation>
    </message>
</context>
<context>
    <name>LessonExport</name>
    <message>
        <source>Step back</source>
        <translation>Paso atrás</translation>
    </message>
    <message>
        <source>Step forward</source>
        <translation>Paso adelante</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>Reproducir</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Pausar</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Paso</translation>
    </message>
</context>
<context>
    <name>NpuLabels</name>
    <message>
        <source>Chip</source>
        <translation>Chip</translation>
    </message>
    <message>
        <source>Arrays</source>
        <translation>Matrices</translation>
    </message>
    <message>
        <source>Vector unit</source>
        <translation>Unidad vectorial</translation>
    </message>
    <message>
        <source>Interconnect</source>
        <translation>Interconexión</translation>
    </message>
    <message>
        <source>L2 cache</source>
        <translation>Caché L2</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Nombre</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Nota</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>Núcleos</translation>
    </message>
    <message>
        <source>Clock, MHz</source>
        <translation>Reloj, MHz</translation>
    </message>
    <message>
        <source>Scratchpad, KiB</source>
        <translation>Memoria local, KiB</translation>
    </message>
    <message>
        <source>Launch, cycles</source>
        <translation>Lanzamiento, ciclos</translation>
    </message>
    <message>
        <source>Instruction window</source>
        <translation>Ventana de instr.</translation>
    </message>
    <message>
        <source>Arrays per core</source>
        <translation>Matrices por núcleo</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>Filas</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>Columnas</translation>
    </message>
    <message>
        <source>Dataflow</source>
        <translation>Flujo de datos</translation>
    </message>
    <message>
        <source>Passes overlap</source>
        <translation>Pasadas solapadas</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>Carriles</translation>
    </message>
    <message>
        <source>Bits per lane</source>
        <translation>Bits por carril</translation>
    </message>
    <message>
        <source>Add, cycles</source>
        <translation>Suma, ciclos</translation>
    </message>
    <message>
        <source>Reduce, cycles</source>
        <translation>Reducción, ciclos</translation>
    </message>
    <message>
        <source>Exp, cycles</source>
        <translation>Exp, ciclos</translation>
    </message>
    <message>
        <source>Queues</source>
        <translation>Colas</translation>
    </message>
    <message>
        <source>Set-up, cycles</source>
        <translation>Preparación, ciclos</translation>
    </message>
    <message>
        <source>Packet, bytes</source>
        <translation>Paquete, bytes</translation>
    </message>
    <message>
        <source>Packets in flight</source>
        <translation>Paquetes en curso</translation>
    </message>
    <message>
        <source>Latency, cycles</source>
        <translation>Latencia, ciclos</translation>
    </message>
    <message>
        <source>Port, bytes/cycle</source>
        <translation>Puerto, bytes/ciclo</translation>
    </message>
    <message>
        <source>Total, bytes/cycle</source>
        <translation>Total, bytes/ciclo</translation>
    </message>
    <message>
        <source>Size, KiB</source>
        <translation>Tamaño, KiB</translation>
    </message>
    <message>
        <source>Ways</source>
        <translation>Vías</translation>
    </message>
    <message>
        <source>Bytes/cycle</source>
        <translation>Bytes/ciclo</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modelo</translation>
    </message>
    <message>
        <source>Per core</source>
        <translation>Para cada núcleo</translation>
    </message>
    <message>
        <source>Request, bytes</source>
        <translation>Solicitud, bytes</translation>
    </message>
    <message>
        <source>Bandwidth, GB/s</source>
        <translation>Ancho de banda, GB/s</translation>
    </message>
    <message>
        <source>Latency, ns</source>
        <translation>Latencia, ns</translation>
    </message>
    <message>
        <source>Channels</source>
        <translation>Canales</translation>
    </message>
    <message>
        <source>Pseudo-channels</source>
        <translation>Pseudocanales</translation>
    </message>
    <message>
        <source>Banks</source>
        <translation>Bancos</translation>
    </message>
    <message>
        <source>Row, bytes</source>
        <translation>Fila, bytes</translation>
    </message>
    <message>
        <source>Clock period, ps</source>
        <translation>Periodo de reloj, ps</translation>
    </message>
    <message>
        <source>Burst, clocks</source>
        <translation>Ráfaga, ciclos</translation>
    </message>
    <message>
        <source>Speed in %1</source>
        <translation>Velocidad en %1</translation>
    </message>
    <message>
        <source>t%1, clocks</source>
        <translation>t%1, ciclos</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Energy</source>
        <translation>Energía</translation>
    </message>
    <message>
        <source>Area</source>
        <translation>Área</translation>
    </message>
    <message>
        <source>Efficiency</source>
        <translation>Eficiencia</translation>
    </message>
    <message>
        <source>Access, cycles</source>
        <translation>Acceso, ciclos</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Fuente</translation>
    </message>
    <message>
        <source>Add, pJ</source>
        <translation>Suma, pJ</translation>
    </message>
    <message>
        <source>Exp, pJ</source>
        <translation>Exp, pJ</translation>
    </message>
    <message>
        <source>SRAM, pJ/byte</source>
        <translation>SRAM, pJ/byte</translation>
    </message>
    <message>
        <source>SRAM, exponent</source>
        <translation>SRAM, exponente</translation>
    </message>
    <message>
        <source>Links, pJ/byte</source>
        <translation>Enlaces, pJ/byte</translation>
    </message>
    <message>
        <source>DRAM, pJ/byte</source>
        <translation>DRAM, pJ/byte</translation>
    </message>
    <message>
        <source>DRAM row, pJ</source>
        <translation>Fila de DRAM, pJ</translation>
    </message>
    <message>
        <source>Static, mW/mm²</source>
        <translation>Estática, mW/mm²</translation>
    </message>
    <message>
        <source>Array cell, µm²</source>
        <translation>Celda, µm²</translation>
    </message>
    <message>
        <source>Vector ALU, µm²</source>
        <translation>ALU vectorial, µm²</translation>
    </message>
    <message>
        <source>SRAM, mm²/MiB</source>
        <translation>SRAM, mm²/MiB</translation>
    </message>
    <message>
        <source>Control, mm²</source>
        <translation>Control, mm²</translation>
    </message>
    <message>
        <source>DRAM, mm²·s/GB</source>
        <translation>DRAM, mm²·s/GB</translation>
    </message>
    <message>
        <source>%1 MAC, pJ</source>
        <translation>MAC %1, pJ</translation>
    </message>
    <message>
        <source>Sparse cores</source>
        <translation>Núcleos dispersos</translation>
    </message>
    <message>
        <source>Dies</source>
        <translation>Chiplets</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>Número</translation>
    </message>
    <message>
        <source>Skip zero tiles</source>
        <translation>Omitir bloques nulos</translation>
    </message>
    <message>
        <source>N:M sparsity, N</source>
        <translation>Patrón N:M, N</translation>
    </message>
    <message>
        <source>N:M sparsity, M</source>
        <translation>Patrón N:M, M</translation>
    </message>
    <message>
        <source>Timing</source>
        <translation>Temporización</translation>
    </message>
    <message>
        <source>Exp latency, cycles</source>
        <translation>Latencia de exp</translation>
    </message>
    <message>
        <source>Multipliers</source>
        <translation>Multiplicadores</translation>
    </message>
    <message>
        <source>Compress zeros</source>
        <translation>Comprimir ceros</translation>
    </message>
    <message>
        <source>Link, GB/s</source>
        <translation>Enlace, GB/s</translation>
    </message>
    <message>
        <source>Link latency, ns</source>
        <translation>Latencia, ns</translation>
    </message>
    <message>
        <source>Die links, pJ/byte</source>
        <translation>Chiplets, pJ/byte</translation>
    </message>
</context>
<context>
    <name>PlaybackPainter</name>
    <message>
        <source>The true times</source>
        <translation>Los tiempos reales</translation>
    </message>
    <message>
        <source>The loss, as KL divergence</source>
        <translation>La pérdida, como divergencia KL</translation>
    </message>
    <message>
        <source>Its model has too few trials</source>
        <translation>Su modelo tiene pocas pruebas</translation>
    </message>
    <message>
        <source>What its model believes</source>
        <translation>Lo que cree su modelo</translation>
    </message>
</context>
<context>
    <name>ProjectDialogs</name>
    <message>
        <source>Dimensions</source>
        <translation>Dimensiones</translation>
    </message>
    <message>
        <source>Open a Block or Kernel</source>
        <translation>Abrir un bloque o kernel</translation>
    </message>
    <message>
        <source>Choose one, and change its sizes. It gets random weights.</source>
        <translation>Elija uno y cambie sus tamaños. Tendrá pesos aleatorios.</translation>
    </message>
    <message>
        <source>Workload</source>
        <translation>Carga de trabajo</translation>
    </message>
    <message>
        <source>Rename or Annotate</source>
        <translation>Renombrar o anotar</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Nombre</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Nota</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Guardar</translation>
    </message>
    <message>
        <source>Delete “%1” from the project, with all its runs and profiles? The model&apos;s own file stays.</source>
        <translation>¿Eliminar «%1» del proyecto, con todas sus ejecuciones y perfiles? El archivo del modelo se conserva.</translation>
    </message>
    <message>
        <source>Delete “%1”, with its %2?</source>
        <translation>¿Eliminar «%1», con %2?</translation>
    </message>
    <message>
        <source>Delete this profile?</source>
        <translation>¿Eliminar este perfil?</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Eliminar</translation>
    </message>
    <message>
        <source>This cannot be undone. The best schedules are kept.</source>
        <translation>No se puede deshacer. Las mejores planificaciones se conservan.</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>Opción</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Valor</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>Número</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>Inicio</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>Destino</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Dispositivo</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>Límite</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>Semilla</translation>
    </message>
    <message>
        <source>Starts from earlier work</source>
        <translation>Usa trabajo previo</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>sí</translation>
    </message>
    <message>
        <source>no</source>
        <translation>no</translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation>Estrategia</translation>
    </message>
    <message>
        <source>Settings of the run</source>
        <translation>Configuración de la ejecución</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Abrir</translation>
    </message>
    <message>
        <source>Sample Data</source>
        <translation>Datos de muestra</translation>
    </message>
    <message>
        <source>Real inputs give the model its dimensions, and show what a precision costs. The folder holds input_N.pb or NAME.npy files, or one such folder for each sample.</source>
        <translation>Las entradas reales dan al modelo sus dimensiones y muestran lo que cuesta una precisión. La carpeta contiene archivos input_N.pb o NAME.npy, o una carpeta así por cada muestra.</translation>
    </message>
    <message>
        <source>Folder of inputs</source>
        <translation>Carpeta de entradas</translation>
    </message>
    <message>
        <source>Generated inputs</source>
        <translation>Entradas generadas</translation>
    </message>
    <message>
        <source>Delete comparison %1, with all its runs?</source>
        <translation>¿Eliminar la comparación %1, con todas sus ejecuciones?</translation>
    </message>
    <message>
        <source>patience of %1</source>
        <translation>paciencia de %1</translation>
    </message>
    <message>
        <source>Give each a size, or a range such as 1..512 that one tuning and one export cover. Other values add another entry to the project.</source>
        <translation>Dé a cada una un tamaño, o un rango como 1..512 que cubren un solo ajuste y una sola exportación. Otros valores añaden otra entrada al proyecto.</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>Automático</translation>
    </message>
    <message>
        <source>Or a context</source>
        <translation>O un contexto</translation>
    </message>
    <message>
        <source>Tokens to prefill and decode</source>
        <translation>Tokens para prellenar y decodificar</translation>
    </message>
    <message>
        <source>This is its chosen plan, so you will have to choose another.</source>
        <translation>Este es su plan elegido, así que tendrá que elegir otro.</translation>
    </message>
</context>
<context>
    <name>SnapshotTables</name>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Identical kernels are listed once</source>
        <translation>Los kernels idénticos aparecen una sola vez</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>Mejora</translation>
    </message>
    <message>
        <source>The speed-up over the baseline, with its 95% confidence interval</source>
        <translation>La aceleración frente a la referencia, con su intervalo de confianza del 95 %</translation>
    </message>
    <message>
        <source>The speed-up over the default schedule, with its 95% confidence interval</source>
        <translation>La aceleración frente a la planificación predeterminada, con su intervalo de confianza del 95 %</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Tiempo</translation>
    </message>
    <message>
        <source>Its share of the model&apos;s time</source>
        <translation>Su parte del tiempo del modelo</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>Its share of the model&apos;s FLOPs</source>
        <translation>Su parte del cálculo del modelo</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 de %2</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>fijado</translation>
    </message>
    <message>
        <source>none</source>
        <translation>ninguna</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>Llamadas</translation>
    </message>
    <message>
        <source>In one forward pass</source>
        <translation>En una pasada hacia adelante</translation>
    </message>
    <message>
        <source>Of all its calls in one forward pass</source>
        <translation>De todas sus llamadas en una pasada hacia adelante</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>Rendimiento</translation>
    </message>
    <message>
        <source>Inside the model</source>
        <translation>Dentro del modelo</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>Parte</translation>
    </message>
    <message>
        <source>Of the time of one forward pass</source>
        <translation>Del tiempo de una pasada hacia adelante</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Cambio</translation>
    </message>
    <message>
        <source>Of its time, from the baseline&apos;s</source>
        <translation>De su tiempo, respecto al de la referencia</translation>
    </message>
    <message>
        <source>Utilisation</source>
        <translation>Utilización</translation>
    </message>
    <message>
        <source>The share of its time for which the arrays work</source>
        <translation>La parte de su tiempo en que trabajan las matrices</translation>
    </message>
    <message>
        <source>DRAM</source>
        <translation>DRAM</translation>
    </message>
    <message>
        <source>Read and written</source>
        <translation>Datos leídos y escritos</translation>
    </message>
    <message>
        <source>Row hits</source>
        <translation>Aciertos</translation>
    </message>
    <message>
        <source>The DRAM requests that found their row open</source>
        <translation>Las solicitudes a la DRAM que encontraron su fila abierta</translation>
    </message>
    <message>
        <source>Written by</source>
        <translation>Escrito por</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>Forma</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Pasos</translation>
    </message>
    <message>
        <source>Its live range: the first step and the last</source>
        <translation>El primero y el último en que está en uso</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Tamaño</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 a %2</translation>
    </message>
    <message>
        <source>Knob</source>
        <translation>Parámetro</translation>
    </message>
    <message>
        <source>Energy</source>
        <translation>Energía</translation>
    </message>
    <message>
        <source>Of all its calls, estimated from counts of actions</source>
        <translation>De todas sus llamadas, estimada a partir de recuentos de acciones</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>Total</translation>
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
            <numerusform>%Ln hilo</numerusform>
            <numerusform>%Ln hilos</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln kernel(s)</source>
        <translation>
            <numerusform>%Ln kernel</numerusform>
            <numerusform>%Ln kernels</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln call(s)</source>
        <translation>
            <numerusform>%Ln llamada</numerusform>
            <numerusform>%Ln llamadas</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln trial(s)</source>
        <translation>
            <numerusform>%Ln prueba</numerusform>
            <numerusform>%Ln pruebas</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln node(s) on the reference interpreter</source>
        <translation>
            <numerusform>%Ln nodo en el intérprete de referencia</numerusform>
            <numerusform>%Ln nodos en el intérprete de referencia</numerusform>
        </translation>
    </message>
    <message>
        <source>Contraction</source>
        <translation>Contracción</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>Atención</translation>
    </message>
    <message>
        <source>RowReduce</source>
        <translation>Reducción</translation>
    </message>
    <message>
        <source>Map</source>
        <translation>Mapeo</translation>
    </message>
    <message>
        <source>Fallback</source>
        <translation>Respaldo</translation>
    </message>
    <message>
        <source>running</source>
        <translation>en curso</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>detenida</translation>
    </message>
    <message>
        <source>done</source>
        <translation>terminada</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>fallida</translation>
    </message>
    <message>
        <source>Did not compile: %1</source>
        <translation>No compiló: %1</translation>
    </message>
    <message>
        <source>Wrong result: %1</source>
        <translation>Resultado incorrecto: %1</translation>
    </message>
    <message>
        <source>Crashed: %1</source>
        <translation>Terminó de forma anómala: %1</translation>
    </message>
    <message>
        <source>Timed out: %1</source>
        <translation>Tiempo agotado: %1</translation>
    </message>
    <message>
        <source>%1 = %2 (assumed)</source>
        <translation>%1 = %2 (supuesto)</translation>
    </message>
    <message>
        <source>%1 = %2</source>
        <translation>%1 = %2</translation>
    </message>
    <message>
        <source>, </source>
        <translation>, </translation>
    </message>
    <message>
        <source>Against FP32, on %1: an output is finite in only one of the two</source>
        <translation>Frente a FP32, con %1: una salida es finita solo en uno de los dos</translation>
    </message>
    <message>
        <source>best schedules</source>
        <translation>mejores planificaciones</translation>
    </message>
    <message>
        <source>default schedules</source>
        <translation>planificaciones por defecto</translation>
    </message>
    <message>
        <source>vendor-like schedules</source>
        <translation>planificaciones tipo fabricante</translation>
    </message>
    <message>
        <source>default</source>
        <translation>por defecto</translation>
    </message>
    <message>
        <source>hint</source>
        <translation>sugerencia</translation>
    </message>
    <message>
        <source>random</source>
        <translation>azar</translation>
    </message>
    <message>
        <source>step</source>
        <translation>paso</translation>
    </message>
    <message>
        <source>repair</source>
        <translation>reparación</translation>
    </message>
    <message>
        <source>breed</source>
        <translation>cruce</translation>
    </message>
    <message>
        <source>evolve</source>
        <translation>evolución</translation>
    </message>
    <message>
        <source>The arrays wait while the vector unit works</source>
        <translation>Las matrices esperan mientras trabaja la unidad vectorial</translation>
    </message>
    <message>
        <source>The arrays wait while a tile is loaded</source>
        <translation>Las matrices esperan mientras se carga una tesela</translation>
    </message>
    <message>
        <source>The arrays wait while a tile is stored</source>
        <translation>Las matrices esperan mientras se almacena una tesela</translation>
    </message>
    <message>
        <source>The core waits for another</source>
        <translation>El núcleo espera a otro</translation>
    </message>
    <message>
        <source>The kernel is being launched</source>
        <translation>Se está lanzando el kernel</translation>
    </message>
    <message>
        <source>The core is done, and another is not</source>
        <translation>El núcleo terminó, pero otro aún no</translation>
    </message>
    <message>
        <source>Matrix</source>
        <translation>Matriz</translation>
    </message>
    <message>
        <source>Vector</source>
        <translation>Vector</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>Carga</translation>
    </message>
    <message>
        <source>Store</source>
        <translation>Escritura</translation>
    </message>
    <message>
        <source>Sync</source>
        <translation>Sincronía</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>Inicio</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>Inactivo</translation>
    </message>
    <message>
        <source>Run %1</source>
        <translation>Ejecución %1</translation>
    </message>
    <message numerus="yes">
        <source>%1, %Ln core(s)</source>
        <translation>
            <numerusform>%1, %Ln núcleo</numerusform>
            <numerusform>%1, %Ln núcleos</numerusform>
        </translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1, %2</translation>
    </message>
    <message>
        <source>by hand</source>
        <translation>a mano</translation>
    </message>
    <message>
        <source>sweep</source>
        <translation>barrido</translation>
    </message>
    <message>
        <source>By hand</source>
        <translation>A mano</translation>
    </message>
    <message>
        <source>no measurable gain</source>
        <translation>sin mejora clara</translation>
    </message>
    <message>
        <source>The cost of the precision is unknown: %1.</source>
        <translation>Se desconoce el coste de la precisión: %1.</translation>
    </message>
    <message>
        <source>your data</source>
        <translation>sus datos</translation>
    </message>
    <message>
        <source>generated inputs, which are no measure of accuracy</source>
        <translation>entradas generadas, que no miden la exactitud</translation>
    </message>
    <message>
        <source>Against FP32, on %1: KL %2, top-1 agreement %3</source>
        <translation>Frente a FP32, con %1: KL %2, coincidencia top-1 %3</translation>
    </message>
    <message>
        <source>Against FP32, on %1: relative error %2, largest error %3</source>
        <translation>Frente a FP32, con %1: error relativo %2, error máximo %3</translation>
    </message>
    <message>
        <source>Seeded weights: the timings are the model&apos;s, but the outputs are not</source>
        <translation>Pesos aleatorios: los tiempos son los del modelo, pero las salidas no</translation>
    </message>
    <message>
        <source>simulated</source>
        <translation>simulada</translation>
    </message>
    <message>
        <source>%1, simulated</source>
        <translation>%1, en simulación</translation>
    </message>
    <message>
        <source>estimated</source>
        <translation>estimada</translation>
    </message>
    <message>
        <source>simulated, not verified</source>
        <translation>simulada, sin verificar</translation>
    </message>
    <message>
        <source>not verified</source>
        <translation>sin verificar</translation>
    </message>
    <message>
        <source>simulated, verified</source>
        <translation>simulada, verificada</translation>
    </message>
    <message>
        <source>measured, verified</source>
        <translation>medida, verificada</translation>
    </message>
    <message>
        <source>%1, checked</source>
        <translation>%1, comprobada</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 a %2</translation>
    </message>
    <message>
        <source>%1 tokens/s</source>
        <translation>%1 tokens/s</translation>
    </message>
    <message>
        <source>Search space</source>
        <translation>Espacio de búsqueda</translation>
    </message>
    <message>
        <source>text of its own that the search did not see</source>
        <translation>texto propio que la búsqueda no vio</translation>
    </message>
    <message>
        <source>data that the search did not see</source>
        <translation>datos que la búsqueda no vio</translation>
    </message>
    <message>
        <source>Mixed</source>
        <translation>Mixta</translation>
    </message>
    <message>
        <source>KL</source>
        <translation>KL</translation>
    </message>
    <message>
        <source>Relative error</source>
        <translation>Error relativo</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>Pesos</translation>
    </message>
    <message>
        <source>Sum of kernels</source>
        <translation>Suma de los kernels</translation>
    </message>
    <message>
        <source>As given %1</source>
        <translation>Original %1</translation>
    </message>
    <message>
        <source>Fusion %1</source>
        <translation>Fusión %1</translation>
    </message>
    <message>
        <source>Precision %1</source>
        <translation>Precisión %1</translation>
    </message>
    <message>
        <source>Schedules %1</source>
        <translation>Planificaciones %1</translation>
    </message>
    <message>
        <source>Energy</source>
        <translation>Energía</translation>
    </message>
    <message>
        <source>Power</source>
        <translation>Potencia</translation>
    </message>
    <message>
        <source>Area</source>
        <translation>Área</translation>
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
        <translation>Precarga</translation>
    </message>
    <message>
        <source>Arrays</source>
        <translation>Matrices</translation>
    </message>
    <message>
        <source>Scratchpad</source>
        <translation>Memoria local</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>Enlaces</translation>
    </message>
    <message>
        <source>Static</source>
        <translation>Estática</translation>
    </message>
    <message>
        <source>Link</source>
        <translation>Enlace</translation>
    </message>
    <message>
        <source>Die links</source>
        <translation>Enlaces entre chiplets</translation>
    </message>
    <message>
        <source>Temper has only the times of this kernel. The Tuning and Trials tabs show them.</source>
        <translation>Temper solo tiene los tiempos de este kernel. Las pestañas Ajuste y Pruebas los muestran.</translation>
    </message>
    <message>
        <source>File → Dimensions</source>
        <translation>Archivo → Dimensiones</translation>
    </message>
    <message>
        <source>the context in File → Dimensions</source>
        <translation>el contexto en Archivo → Dimensiones</translation>
    </message>
    <message>
        <source>cache_bits in File → Dimensions</source>
        <translation>cache_bits en Archivo → Dimensiones</translation>
    </message>
    <message>
        <source>File → Sample Data</source>
        <translation>Archivo → Datos de muestra</translation>
    </message>
    <message>
        <source>the toolbar&apos;s precision</source>
        <translation>la precisión de la barra de herramientas</translation>
    </message>
    <message>
        <source>the toolbar&apos;s target</source>
        <translation>el destino de la barra de herramientas</translation>
    </message>
    <message>
        <source>the toolbar&apos;s threads</source>
        <translation>los hilos de la barra de herramientas</translation>
    </message>
    <message>
        <source>the toolbar&apos;s cores</source>
        <translation>los núcleos de la barra de herramientas</translation>
    </message>
    <message>
        <source>Run → Workers</source>
        <translation>Ejecutar → Trabajadores</translation>
    </message>
    <message>
        <source>Run → Training and Sparsity</source>
        <translation>Ejecutar → Entrenamiento y dispersión</translation>
    </message>
    <message>
        <source>Run → Tune with Fusion</source>
        <translation>Ejecutar → Ajustar con fusión</translation>
    </message>
    <message>
        <source>File → Open Project</source>
        <translation>Archivo → Abrir proyecto</translation>
    </message>
    <message>
        <source>a limit on KL</source>
        <translation>un límite de KL</translation>
    </message>
    <message>
        <source>a limit on the relative error</source>
        <translation>un límite del error relativo</translation>
    </message>
    <message>
        <source>“What” in the export&apos;s dialog</source>
        <translation>«Qué» en el diálogo de exportación</translation>
    </message>
    <message>
        <source>folder for outputs</source>
        <translation>carpeta de salidas</translation>
    </message>
    <message>
        <source>“Steps”</source>
        <translation>«Pasos»</translation>
    </message>
    <message>
        <source>“New tokens”</source>
        <translation>«Tokens nuevos»</translation>
    </message>
    <message>
        <source>“Overwrite existing files”</source>
        <translation>«Sobrescribir los archivos existentes»</translation>
    </message>
    <message>
        <source>simulated %1</source>
        <translation>%1 simulada</translation>
    </message>
    <message>
        <source>the objective</source>
        <translation>el objetivo</translation>
    </message>
    <message>
        <source>%1 as %2</source>
        <translation>%1 en %2</translation>
    </message>
</context>
<context>
    <name>TimelineFrame</name>
    <message>
        <source>Stalls</source>
        <translation>Esperas</translation>
    </message>
    <message>
        <source>Scratchpad</source>
        <translation>Memoria local</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>Activaciones</translation>
    </message>
    <message>
        <source>GPU stream</source>
        <translation>Flujo de GPU</translation>
    </message>
    <message>
        <source>Thread %1</source>
        <translation>Hilo %1</translation>
    </message>
    <message>
        <source>Core %1</source>
        <translation>Núcleo %1</translation>
    </message>
</context>
<context>
    <name>ViewExport</name>
    <message>
        <source>Save as Picture…</source>
        <translation>Guardar como imagen…</translation>
    </message>
    <message>
        <source>%1 is the project, or one of its models or samples. Choose another name.</source>
        <translation>%1 es el proyecto, o uno de sus modelos o muestras. Elija otro nombre.</translation>
    </message>
    <message>
        <source>%1 cannot be written: %2. Choose another name or folder.</source>
        <translation>No se puede escribir %1: %2. Elija otro nombre u otra carpeta.</translation>
    </message>
    <message>
        <source>%1: end the name of a picture with .png, .svg or .pdf.</source>
        <translation>%1: el nombre de una imagen debe terminar en .png, .svg o .pdf.</translation>
    </message>
    <message>
        <source>Saving the table…</source>
        <translation>Guardando la tabla…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Cancelar</translation>
    </message>
</context>
<context>
    <name>main</name>
    <message>
        <source>Tunes the kernels of a Transformer.</source>
        <translation>Ajusta los kernels de un Transformer.</translation>
    </message>
    <message>
        <source>The project to open or create.</source>
        <translation>El proyecto que se abre o se crea.</translation>
    </message>
    <message>
        <source>Default: the model&apos;s own.</source>
        <translation>Por defecto: la del modelo.</translation>
    </message>
    <message>
        <source>Give one model at a time.</source>
        <translation>Indique un solo modelo a la vez.</translation>
    </message>
    <message>
        <source>--dim %1: write it as NAME=N.</source>
        <translation>--dim %1: escríbalo como NAME=N.</translation>
    </message>
    <message>
        <source>A folder of real inputs.</source>
        <translation>Una carpeta de entradas reales.</translation>
    </message>
    <message>
        <source>A Hugging Face folder, an ONNX or GGUF file, a recorded space, a built-in model or a project.</source>
        <translation>Una carpeta de Hugging Face, un archivo ONNX o GGUF, un espacio grabado, un modelo incluido o un proyecto.</translation>
    </message>
    <message>
        <source>A value for a symbolic dimension, or a range such as 1..512.</source>
        <translation>Un valor para una dimensión simbólica, o un rango como 1..512.</translation>
    </message>
    <message>
        <source>Prefill and decode, with a KV cache for this many tokens.</source>
        <translation>Prellenado y decodificación, con una caché KV para tantos tokens.</translation>
    </message>
</context>
<context>
    <name>temper::gui::Background</name>
    <message>
        <source>There is not enough memory for this model. Try smaller dimensions.</source>
        <translation>No hay memoria suficiente para este modelo. Pruebe con dimensiones menores.</translation>
    </message>
    <message>
        <source>Temper has a bug; please report this message: %1</source>
        <translation>Temper tiene un error; por favor, informe de este mensaje: %1</translation>
    </message>
</context>
<context>
    <name>temper::gui::Banner</name>
    <message>
        <source>Error</source>
        <translation>Error</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>Cerrar</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Nota</translation>
    </message>
</context>
<context>
    <name>temper::gui::Classroom</name>
    <message>
        <source>Open a model or a recorded space, and select a kernel.</source>
        <translation>Abra un modelo o un espacio grabado y seleccione un kernel.</translation>
    </message>
    <message>
        <source>A job is measuring on this machine. Try again when it has ended.</source>
        <translation>Hay un trabajo midiendo en esta máquina. Inténtelo de nuevo cuando termine.</translation>
    </message>
    <message>
        <source>Choose a run, and a kernel that has trials in it.</source>
        <translation>Elija una ejecución y un kernel que tenga pruebas en ella.</translation>
    </message>
    <message>
        <source>Every trial of this kernel failed.</source>
        <translation>Todas las pruebas de este kernel fallaron.</translation>
    </message>
    <message>
        <source>Measuring the landscape…</source>
        <translation>Midiendo el paisaje…</translation>
    </message>
    <message>
        <source>Stopped. Choose a landscape above.</source>
        <translation>Detenido. Elija un paisaje arriba.</translation>
    </message>
    <message>
        <source>Measuring the landscape: %1</source>
        <translation>Midiendo el paisaje: %1</translation>
    </message>
</context>
<context>
    <name>temper::gui::ClassroomView</name>
    <message>
        <source>Selected kernel, simulated or recorded</source>
        <translation>Kernel elegido, simulado o grabado</translation>
    </message>
    <message>
        <source>Selected kernel, on the toolbar&apos;s target</source>
        <translation>Kernel elegido, en el destino de la barra</translation>
    </message>
    <message>
        <source>Replay of the selected run</source>
        <translation>Repetición de la ejecución elegida</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Cancelar</translation>
    </message>
    <message>
        <source>Cancel Saving</source>
        <translation>Cancelar guardado</translation>
    </message>
    <message>
        <source>A lesson, or a landscape of your own</source>
        <translation>Una lección o un paisaje propio</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>Presentar</translation>
    </message>
    <message>
        <source>Run %1 Seeds</source>
        <translation>Ejecutar %1 semillas</translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation>Eje horizontal</translation>
    </message>
    <message>
        <source>Vertical axis</source>
        <translation>Eje vertical</translation>
    </message>
    <message>
        <source>Exercise</source>
        <translation>Ejercicio</translation>
    </message>
    <message>
        <source>Hides the landscape, so that you can spend the trials by hand</source>
        <translation>Oculta el paisaje para que usted gaste las pruebas a mano</translation>
    </message>
    <message>
        <source>Full screen (F11). Space plays, the arrows step, Page Up and Down change the lesson, N uses the next seed, T runs many seeds, O hides the options, and Esc ends.</source>
        <translation>Pantalla completa (F11). Espacio reproduce, las flechas avanzan, Re Pág y Av Pág cambian de lección, N usa la siguiente semilla, T ejecuta muchas semillas, O oculta las opciones y Esc termina.</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>Abrir…</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>Guardar…</translation>
    </message>
    <message>
        <source>Export as a Web Page…</source>
        <translation>Exportar como página web…</translation>
    </message>
    <message>
        <source>Export as an Animation…</source>
        <translation>Exportar como animación…</translation>
    </message>
    <message>
        <source>Save as a Lesson</source>
        <translation>Guardar como lección</translation>
    </message>
    <message>
        <source>The file holds this landscape and these settings, so it needs neither the model nor the device.</source>
        <translation>El archivo contiene este paisaje y estos ajustes, así que no necesita el modelo ni el dispositivo.</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>Título</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>Texto</translation>
    </message>
    <message>
        <source>It opens as an exercise</source>
        <translation>Se abre como ejercicio</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>Guardando…</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>Lección</translation>
    </message>
</context>
<context>
    <name>temper::gui::CodePage</name>
    <message>
        <source>With headers</source>
        <translation>Con cabeceras</translation>
    </message>
    <message>
        <source>Assembly</source>
        <translation>Ensamblador</translation>
    </message>
    <message>
        <source>Tile program</source>
        <translation>Programa de teselas</translation>
    </message>
    <message>
        <source>An illegal schedule has no code.</source>
        <translation>Una planificación no válida no tiene código.</translation>
    </message>
    <message>
        <source>Compiling…</source>
        <translation>Compilando…</translation>
    </message>
    <message>
        <source>%1 blocks of %2 threads  ·  %3 registers  ·  %4 spilled  ·  %5 shared</source>
        <translation>%1 bloques de %2 hilos  ·  %3 registros  ·  desbordado: %4  ·  compartida: %5</translation>
    </message>
    <message>
        <source>Form of the code</source>
        <translation>Forma del código</translation>
    </message>
    <message>
        <source>Generated code</source>
        <translation>Código generado</translation>
    </message>
    <message>
        <source>Generated code of the other schedule</source>
        <translation>Código generado de la otra planificación</translation>
    </message>
</context>
<context>
    <name>temper::gui::ComparisonView</name>
    <message>
        <source>How close to the best known time a run must come</source>
        <translation>Cuánto debe acercarse una ejecución al mejor resultado conocido</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>Umbral</translation>
    </message>
    <message>
        <source>New Comparison…</source>
        <translation>Nueva comparación…</translation>
    </message>
    <message>
        <source>replayed</source>
        <translation>reproducida</translation>
    </message>
    <message>
        <source>Comparison %1</source>
        <translation>Comparación %1</translation>
    </message>
    <message numerus="yes">
        <source>%Ln seed(s)</source>
        <translation>
            <numerusform>%Ln semilla</numerusform>
            <numerusform>%Ln semillas</numerusform>
        </translation>
    </message>
    <message>
        <source>Optimum</source>
        <translation>Óptimo</translation>
    </message>
    <message>
        <source>Best known</source>
        <translation>Mejor conocido</translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation>Segundos</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>Prueba</translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation>Estrategia</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modelo</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>Mejor</translation>
    </message>
    <message>
        <source>The mean over the seeds</source>
        <translation>La media entre las semillas</translation>
    </message>
    <message>
        <source>The 95% confidence interval of that mean</source>
        <translation>El intervalo de confianza del 95% de esa media</translation>
    </message>
    <message>
        <source>Share of best</source>
        <translation>Fracción del mejor</translation>
    </message>
    <message>
        <source>The best known time divided by the strategy&apos;s time</source>
        <translation>El mejor tiempo conocido dividido por el de la estrategia</translation>
    </message>
    <message>
        <source>Within %1</source>
        <translation>A menos del %1</translation>
    </message>
    <message>
        <source>The runs that came within the threshold of the best known time</source>
        <translation>Las ejecuciones que quedaron dentro del umbral del mejor tiempo conocido</translation>
    </message>
    <message>
        <source>Trials to %1</source>
        <translation>Pruebas hasta el %1</translation>
    </message>
    <message>
        <source>The median number of trials until then</source>
        <translation>La mediana del número de pruebas hasta entonces</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Búsqueda</translation>
    </message>
    <message>
        <source>The time of one run&apos;s search</source>
        <translation>El tiempo de búsqueda de una ejecución</translation>
    </message>
    <message>
        <source>Time per proposal</source>
        <translation>Tiempo por propuesta</translation>
    </message>
    <message>
        <source>The time that the strategy takes to propose one schedule</source>
        <translation>El tiempo que tarda la estrategia en proponer una planificación</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Memoria</translation>
    </message>
    <message>
        <source>The peak of the search and its worker</source>
        <translation>El pico de la búsqueda y su trabajador</translation>
    </message>
    <message>
        <source>Search memory</source>
        <translation>Memoria de búsqueda</translation>
    </message>
    <message>
        <source>How far the search&apos;s own memory rose</source>
        <translation>Cuánto aumentó la memoria de la propia búsqueda</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 de %2</translation>
    </message>
    <message>
        <source>Runs still to finish: %1.</source>
        <translation>Ejecuciones por terminar: %1.</translation>
    </message>
    <message>
        <source>%1 beats %2 (p = %3).</source>
        <translation>%1 supera a %2 (p = %3).</translation>
    </message>
    <message>
        <source>No other difference is significant.</source>
        <translation>Ninguna otra diferencia es significativa.</translation>
    </message>
    <message>
        <source>No difference can be significant with fewer than %1 seeds.</source>
        <translation>Ninguna diferencia puede ser significativa con menos de %1 semillas.</translation>
    </message>
    <message>
        <source>No difference is significant.</source>
        <translation>Ninguna diferencia es significativa.</translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation>Eje horizontal</translation>
    </message>
    <message>
        <source>By trial</source>
        <translation>Por prueba</translation>
    </message>
    <message>
        <source>By time</source>
        <translation>Por tiempo</translation>
    </message>
    <message>
        <source>Best so far: mean and 95% confidence band</source>
        <translation>Mejor hasta ahora: media y banda de confianza del 95%</translation>
    </message>
    <message>
        <source>Results by strategy</source>
        <translation>Resultados por estrategia</translation>
    </message>
    <message>
        <source>Press New Comparison to run strategies on equal budgets, over several seeds.</source>
        <translation>Pulse Nueva comparación para ejecutar estrategias con el mismo presupuesto y varias semillas.</translation>
    </message>
    <message>
        <source>They will take about %1.</source>
        <translation>Tardarán alrededor de %1.</translation>
    </message>
    <message>
        <source>The verdict comes at the end.</source>
        <translation>El veredicto llega al final.</translation>
    </message>
</context>
<context>
    <name>temper::gui::ConvergencePlot</name>
    <message>
        <source>Seconds</source>
        <translation>Segundos</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>Prueba</translation>
    </message>
    <message>
        <source>Slower</source>
        <translation>Más lenta</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fallida</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>Por defecto</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>Mejor</translation>
    </message>
    <message>
        <source>Kept</source>
        <translation>Conservada</translation>
    </message>
    <message>
        <source>Model: the sum of its kernels</source>
        <translation>Modelo: la suma de sus kernels</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>Referencia</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>Trial %1 of %2</source>
        <translation>Prueba %1 de %2</translation>
    </message>
    <message>
        <source>Move: %1</source>
        <translation>Movimiento: %1</translation>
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
        <translation>&amp;Editar</translation>
    </message>
    <message>
        <source>&amp;Rename or Annotate…</source>
        <translation>&amp;Renombrar o anotar…</translation>
    </message>
    <message>
        <source>F2</source>
        <translation>F2</translation>
    </message>
    <message>
        <source>&amp;Settings of the Run…</source>
        <translation>&amp;Configuración de la ejecución…</translation>
    </message>
    <message>
        <source>Ctrl+I</source>
        <translation>Ctrl+I</translation>
    </message>
    <message>
        <source>&amp;Delete…</source>
        <translation>&amp;Eliminar…</translation>
    </message>
    <message>
        <source>Ctrl+Del</source>
        <translation>Ctrl+Del</translation>
    </message>
    <message>
        <source>Use the Run as the &amp;Baseline</source>
        <translation>&amp;Usar la ejecución como referencia</translation>
    </message>
    <message>
        <source>Ctrl+B</source>
        <translation>Ctrl+B</translation>
    </message>
    <message>
        <source>&amp;Clear the Baseline</source>
        <translation>&amp;Quitar la referencia</translation>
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
        <translation>%1: «%2» no es un número mayor que 0.</translation>
    </message>
    <message>
        <source>The models that a design must run</source>
        <translation>Los modelos que debe ejecutar un diseño</translation>
    </message>
    <message>
        <source>The whole Pareto front</source>
        <translation>Todo el frente de Pareto</translation>
    </message>
    <message>
        <source>The least latency</source>
        <translation>La menor latencia</translation>
    </message>
    <message>
        <source>The least energy</source>
        <translation>La menor energía</translation>
    </message>
    <message>
        <source>The least power</source>
        <translation>La menor potencia</translation>
    </message>
    <message>
        <source>The least area</source>
        <translation>La menor área</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>Modelos</translation>
    </message>
    <message>
        <source>Search for</source>
        <translation>Buscar</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>Sin límite</translation>
    </message>
    <message>
        <source>Tokens a second, at least</source>
        <translation>Tokens por segundo, como mínimo</translation>
    </message>
    <message>
        <source>Latency in ms, at most</source>
        <translation>Latencia en ms, como máximo</translation>
    </message>
    <message>
        <source>Power in W, at most</source>
        <translation>Potencia en W, como máximo</translation>
    </message>
    <message>
        <source>Area in mm², at most</source>
        <translation>Área en mm², como máximo</translation>
    </message>
    <message>
        <source>Explore designs</source>
        <translation>Explorar diseños</translation>
    </message>
    <message>
        <source>Explore a File…</source>
        <translation>Explorar un archivo…</translation>
    </message>
    <message>
        <source>List several values in any field, as in 8, 16, 32.</source>
        <translation>Escriba varios valores en cualquier campo, como 8, 16, 32.</translation>
    </message>
    <message>
        <source>Designs: %1. The toolbar&apos;s strategy and budget apply.</source>
        <translation>Diseños: %1. Se usan la estrategia y el presupuesto de la barra.</translation>
    </message>
    <message>
        <source>Open a model, and tick it here.</source>
        <translation>Abra un modelo y márquelo aquí.</translation>
    </message>
    <message>
        <source>What to search for</source>
        <translation>Qué buscar</translation>
    </message>
    <message>
        <source>Explore</source>
        <translation>Explorar</translation>
    </message>
</context>
<context>
    <name>temper::gui::ExportMenu</name>
    <message>
        <source>E&amp;xport</source>
        <translation>E&amp;xportar</translation>
    </message>
    <message>
        <source>&amp;Code…</source>
        <translation>&amp;Código…</translation>
    </message>
    <message>
        <source>Ctrl+E</source>
        <translation>Ctrl+E</translation>
    </message>
    <message>
        <source>&amp;Trials of the Run…</source>
        <translation>&amp;Pruebas de la ejecución…</translation>
    </message>
    <message>
        <source>Best &amp;Schedules…</source>
        <translation>&amp;Mejores planificaciones…</translation>
    </message>
    <message>
        <source>Export Schedules</source>
        <translation>Exportar planificaciones</translation>
    </message>
    <message>
        <source>&amp;Import Schedules…</source>
        <translation>&amp;Importar planificaciones…</translation>
    </message>
    <message>
        <source>Schedules in %1: %2</source>
        <translation>Planificaciones en %1: %2</translation>
    </message>
    <message>
        <source>Import Schedules</source>
        <translation>Importar planificaciones</translation>
    </message>
    <message>
        <source>Imported: %1. Already there: %2.</source>
        <translation>Importados: %1. Ya estaban: %2.</translation>
    </message>
    <message>
        <source>Kernels for which the project has another schedule: %1. Replace those too?</source>
        <translation>Kernels para los que el proyecto tiene otro plan: %1. ¿Reemplazarlos también?</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>Reemplazar</translation>
    </message>
    <message>
        <source>Simulate an &amp;NPU&apos;s Export…</source>
        <translation>Simular la exportación de una &amp;NPU…</translation>
    </message>
    <message>
        <source>Left out as illegal for their kernels: %1.</source>
        <translation>Omitidas por no ser válidas para sus kernels: %1.</translation>
    </message>
</context>
<context>
    <name>temper::gui::FileMenu</name>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Archivo</translation>
    </message>
    <message>
        <source>&amp;Open Model…</source>
        <translation>&amp;Abrir modelo…</translation>
    </message>
    <message>
        <source>&amp;Built-in Model</source>
        <translation>Modelo &amp;integrado</translation>
    </message>
    <message>
        <source>Open Block or &amp;Kernel…</source>
        <translation>Abrir bloque o &amp;kernel…</translation>
    </message>
    <message>
        <source>Ctrl+K</source>
        <translation>Ctrl+K</translation>
    </message>
    <message>
        <source>&amp;Dimensions…</source>
        <translation>&amp;Dimensiones…</translation>
    </message>
    <message>
        <source>Ctrl+D</source>
        <translation>Ctrl+D</translation>
    </message>
    <message>
        <source>Open NP&amp;U…</source>
        <translation>Abrir NP&amp;U…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>&amp;Salir</translation>
    </message>
    <message>
        <source>Ctrl+Q</source>
        <translation>Ctrl+Q</translation>
    </message>
    <message>
        <source>&amp;New Project…</source>
        <translation>&amp;Nuevo proyecto…</translation>
    </message>
    <message>
        <source>New Project</source>
        <translation>Nuevo proyecto</translation>
    </message>
    <message>
        <source>Open &amp;Project…</source>
        <translation>Abrir &amp;proyecto…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+O</source>
        <translation>Ctrl+Shift+O</translation>
    </message>
    <message>
        <source>&amp;Recent Projects</source>
        <translation>Proyectos &amp;recientes</translation>
    </message>
    <message>
        <source>Open De&amp;fault Project</source>
        <translation>Abrir proyecto por de&amp;fecto</translation>
    </message>
    <message>
        <source>Save a &amp;Copy…</source>
        <translation>Guardar una &amp;copia…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+S</source>
        <translation>Ctrl+Shift+S</translation>
    </message>
    <message>
        <source>Save a Copy</source>
        <translation>Guardar una copia</translation>
    </message>
    <message>
        <source>A job is working on this project. Stop it, and empty the queue, before you open another.</source>
        <translation>Hay un trabajo en curso en este proyecto. Deténgalo y vacíe la cola antes de abrir otro proyecto.</translation>
    </message>
    <message>
        <source>%1 already exists. Choose another name, or use Open Project.</source>
        <translation>%1 ya existe. Elija otro nombre o use Abrir proyecto.</translation>
    </message>
    <message>
        <source>Open &amp;Model Folder…</source>
        <translation>Abrir carpeta de mode&amp;lo…</translation>
    </message>
    <message>
        <source>&amp;Sample Data…</source>
        <translation>Datos de &amp;muestra…</translation>
    </message>
</context>
<context>
    <name>temper::gui::FindingsList</name>
    <message>
        <source>Tune This Kernel</source>
        <translation>Ajustar este kernel</translation>
    </message>
    <message>
        <source>Show Tiles</source>
        <translation>Mostrar las teselas</translation>
    </message>
    <message>
        <source>Try Mixed Precision</source>
        <translation>Probar precisión mixta</translation>
    </message>
    <message>
        <source>Tune with Fusion</source>
        <translation>Ajustar con fusión</translation>
    </message>
    <message>
        <source>Show in the Graph</source>
        <translation>Mostrar en el grafo</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>Soltar</translation>
    </message>
    <message>
        <source>No rule finds a cause that is worth 1% of the pass.</source>
        <translation>Ninguna regla halla una causa que valga el 1% de la pasada.</translation>
    </message>
    <message>
        <source>Up to %1 at stake.</source>
        <translation>Hay hasta %1 en juego.</translation>
    </message>
    <message>
        <source>%1 of the pass</source>
        <translation>%1 de la pasada</translation>
    </message>
    <message>
        <source>Change the NPU</source>
        <translation>Cambiar la NPU</translation>
    </message>
</context>
<context>
    <name>temper::gui::FormDialog</name>
    <message>
        <source>Browse</source>
        <translation>Examinar</translation>
    </message>
</context>
<context>
    <name>temper::gui::GoalBar</name>
    <message>
        <source>Fastest</source>
        <translation>El más rápido</translation>
    </message>
    <message>
        <source>Smallest</source>
        <translation>El más pequeño</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>Pérdida</translation>
    </message>
    <message>
        <source>KL for logits, and otherwise the relative error</source>
        <translation>KL para logits y, si no, el error relativo</translation>
    </message>
    <message>
        <source>The most that the model may lose against FP32</source>
        <translation>Lo máximo que el modelo puede perder frente a FP32</translation>
    </message>
    <message>
        <source>on your sample data</source>
        <translation>con sus datos de muestra</translation>
    </message>
    <message>
        <source>on text that the model writes, unless you give File → Sample Data</source>
        <translation>con texto que escribe el modelo, salvo que use Archivo → Datos de muestra</translation>
    </message>
    <message>
        <source>It needs real inputs. Choose File → Sample Data.</source>
        <translation>Necesita entradas reales. Elija Archivo → Datos de muestra.</translation>
    </message>
    <message>
        <source>Objective</source>
        <translation>Objetivo</translation>
    </message>
    <message>
        <source>With a limit, Tune first searches which activations to compute again</source>
        <translation>Con un límite, Ajustar busca primero qué activaciones recalcular</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>Sin límite</translation>
    </message>
    <message>
        <source>Memory ≤</source>
        <translation>Memoria ≤</translation>
    </message>
</context>
<context>
    <name>temper::gui::GraphCanvas</name>
    <message>
        <source>Graph of the model</source>
        <translation>Grafo del modelo</translation>
    </message>
    <message>
        <source>Fused into %1</source>
        <translation>Fusionado en %1</translation>
    </message>
</context>
<context>
    <name>temper::gui::GraphView</name>
    <message>
        <source>Show repeated layers once. A double click closes their frame into one box.</source>
        <translation>Muestra una sola vez las capas repetidas. Un doble clic reduce su marco a una caja.</translation>
    </message>
    <message>
        <source>Search names and shapes</source>
        <translation>Buscar nombres y formas</translation>
    </message>
    <message>
        <source>A recorded space has no graph. Press Tune to search it.</source>
        <translation>Un espacio grabado no tiene grafo. Pulse Ajustar para explorarlo.</translation>
    </message>
    <message>
        <source>This model was stored without its graph. Open it again, or tune it.</source>
        <translation>Este modelo se guardó sin su grafo. Ábralo de nuevo o ajústelo.</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>Nodo</translation>
    </message>
    <message>
        <source>Why it is not fused</source>
        <translation>Por qué no se fusiona</translation>
    </message>
    <message>
        <source>Laying out the graph…</source>
        <translation>Trazando el grafo…</translation>
    </message>
    <message>
        <source>Match %1 of %2. Enter goes to the next.</source>
        <translation>Resultado %1 de %2. Enter va al siguiente.</translation>
    </message>
    <message>
        <source>Nothing matches.</source>
        <translation>Sin resultados.</translation>
    </message>
    <message>
        <source>Ctrl+wheel or W, S to zoom</source>
        <translation>Ctrl+rueda o W, S: zoom</translation>
    </message>
    <message>
        <source>F to fit</source>
        <translation>F: encuadrar</translation>
    </message>
    <message>
        <source>Show the graph</source>
        <translation>Mostrar el grafo</translation>
    </message>
    <message>
        <source>Fused kernels</source>
        <translation>Fusionado</translation>
    </message>
    <message>
        <source>As imported</source>
        <translation>Importado</translation>
    </message>
    <message>
        <source>Fold layers</source>
        <translation>Plegar capas</translation>
    </message>
    <message>
        <source>Remarks</source>
        <translation>Observaciones</translation>
    </message>
    <message>
        <source>Open a model to see its graph.</source>
        <translation>Abra un modelo para ver su grafo.</translation>
    </message>
    <message>
        <source>Red shows the share of the time</source>
        <translation>Más rojo, más tiempo</translation>
    </message>
    <message>
        <source>Red shows the share of the FLOPs</source>
        <translation>Más rojo, más cálculo</translation>
    </message>
    <message>
        <source>Red shows a layer&apos;s share of the loss, once a run has measured it</source>
        <translation>El rojo indica la parte de la pérdida de cada capa, una vez medida</translation>
    </message>
    <message>
        <source>These are designs of an NPU. The Tuning tab plots them.</source>
        <translation>Son diseños de una NPU. La pestaña Ajuste los representa.</translation>
    </message>
</context>
<context>
    <name>temper::gui::HelpMenu</name>
    <message>
        <source>&amp;Help</source>
        <translation>A&amp;yuda</translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation>&amp;Teclas</translation>
    </message>
    <message>
        <source>&amp;About Temper</source>
        <translation>&amp;Acerca de Temper</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>Tecla</translation>
    </message>
    <message>
        <source>Zoom a plot, the graph or the timeline</source>
        <translation>Acercar o alejar un gráfico, el grafo o la línea de tiempo</translation>
    </message>
    <message>
        <source>Pan it</source>
        <translation>Desplazar la vista</translation>
    </message>
    <message>
        <source>Fit it</source>
        <translation>Encuadrar la vista</translation>
    </message>
    <message>
        <source>Search the graph</source>
        <translation>Buscar en el grafo</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>Teclas</translation>
    </message>
    <message>
        <source>About Temper</source>
        <translation>Acerca de Temper</translation>
    </message>
    <message>
        <source>Temper %1 tunes the kernels of Transformers.

It is free software, under the GNU General Public License, version 3 or later. Its Spanish and Chinese are model-translated.</source>
        <translation>Temper %1 ajusta los kernels de modelos Transformer.

Es software libre, bajo la Licencia Pública General de GNU, versión 3 o posterior. Sus versiones en español y chino las tradujo un modelo de IA.</translation>
    </message>
    <message>
        <source>Go from node to node, track to track, or value to value</source>
        <translation>Ir de nodo en nodo, de pista en pista o de valor en valor</translation>
    </message>
    <message>
        <source>Go from slice to slice, or axis to axis</source>
        <translation>Ir de tramo en tramo o de eje en eje</translation>
    </message>
    <message>
        <source>Play or pause in the classroom</source>
        <translation>Reproducir o pausar en el aula</translation>
    </message>
    <message>
        <source>Present the classroom on the full screen</source>
        <translation>Presentar el aula en pantalla completa</translation>
    </message>
    <message>
        <source>Close or open a layer of the graph</source>
        <translation>Cerrar o abrir una capa del grafo</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>Acción</translation>
    </message>
    <message>
        <source>Use the classroom&apos;s next seed, or run many seeds</source>
        <translation>Usar la siguiente semilla del aula, o ejecutar muchas</translation>
    </message>
    <message>
        <source>Clear a filter or a measurement</source>
        <translation>Quitar un filtro o una medida</translation>
    </message>
    <message>
        <source>Save the plot or the table that has the focus</source>
        <translation>Guardar la gráfica o la tabla que tiene el foco</translation>
    </message>
    <message>
        <source>&amp;Manual for This View</source>
        <translation>&amp;Manual de esta vista</translation>
    </message>
    <message>
        <source>Hide or show the options while presenting</source>
        <translation>Ocultar o mostrar las opciones al presentar</translation>
    </message>
</context>
<context>
    <name>temper::gui::ImportanceTable</name>
    <message>
        <source>Importance of the knobs</source>
        <translation>Importancia de los parámetros</translation>
    </message>
    <message>
        <source>Importance needs %1 with different times.</source>
        <translation>La importancia requiere %1 con tiempos distintos.</translation>
    </message>
    <message>
        <source>Knob</source>
        <translation>Parámetro</translation>
    </message>
    <message>
        <source>Its share of the differences in time between these trials</source>
        <translation>Su parte de las diferencias de tiempo entre estas pruebas</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>Parte</translation>
    </message>
</context>
<context>
    <name>temper::gui::Inspector</name>
    <message>
        <source>Open a model to inspect its kernels.</source>
        <translation>Abra un modelo para inspeccionar sus kernels.</translation>
    </message>
    <message>
        <source>Trial %1</source>
        <translation>Prueba %1</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>Prueba</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>Mejor</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>Referencia</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>Por defecto</translation>
    </message>
    <message>
        <source>Family</source>
        <translation>Familia</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>Llamadas</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>Aceleración</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Pruebas</translation>
    </message>
    <message>
        <source>%1, %2 failed</source>
        <translation>%1, %2 con fallo</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Tiempo</translation>
    </message>
    <message>
        <source>From the baseline</source>
        <translation>Vs. referencia</translation>
    </message>
    <message>
        <source>From the default</source>
        <translation>Vs. por defecto</translation>
    </message>
    <message>
        <source>From the best</source>
        <translation>Vs. la mejor</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>Movimiento</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>Muestras</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>Forma</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>Puerto</translation>
    </message>
    <message>
        <source>input</source>
        <translation>entrada</translation>
    </message>
    <message>
        <source>output</source>
        <translation>salida</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>Operador</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Paso</translation>
    </message>
    <message>
        <source>No code is generated for this operator. It runs on the reference interpreter, untuned.</source>
        <translation>No se genera código para este operador. Se ejecuta en el intérprete de referencia, sin ajustar.</translation>
    </message>
    <message>
        <source>Press Tune, or choose a run, to see its best schedule.</source>
        <translation>Pulse Ajustar o elija una ejecución para ver su mejor planificación.</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>Planificación</translation>
    </message>
    <message>
        <source>95% interval</source>
        <translation>Intervalo del 95 %</translation>
    </message>
    <message>
        <source>It is pinned: the model runs with the pinned schedule, whatever a search finds.</source>
        <translation>Está fijado: el modelo usa la planificación fijada, encuentre lo que encuentre una búsqueda.</translation>
    </message>
    <message>
        <source>It needs no kernel: it is folded into the indexing of its neighbours.</source>
        <translation>No necesita kernel: se integra en la indexación de sus vecinos.</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOP</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>Bytes</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>Rendimiento</translation>
    </message>
    <message>
        <source>Share of roofline</source>
        <translation>Del roofline</translation>
    </message>
    <message>
        <source>Time into run</source>
        <translation>Instante</translation>
    </message>
    <message>
        <source>Parent trial</source>
        <translation>Prueba de origen</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Inicio</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>Duración</translation>
    </message>
    <message>
        <source>Loss at 1% of noise</source>
        <translation>Pérdida con 1 % de ruido</translation>
    </message>
    <message>
        <source>Best format</source>
        <translation>Mejor formato</translation>
    </message>
</context>
<context>
    <name>temper::gui::JobRunner</name>
    <message>
        <source>%1 on %2</source>
        <translation>%1 en %2</translation>
    </message>
    <message>
        <source>Tune %1 with %2</source>
        <translation>Ajustar %1 con %2</translation>
    </message>
    <message>
        <source>Profile %1</source>
        <translation>Perfilar %1</translation>
    </message>
    <message>
        <source>Run %1</source>
        <translation>Ejecución %1</translation>
    </message>
    <message>
        <source>The outputs are in these files:</source>
        <translation>Las salidas están en estos archivos:</translation>
    </message>
    <message>
        <source>Kernels with tuned schedules: %1</source>
        <translation>Kernels con planificaciones ajustadas: %1</translation>
    </message>
    <message>
        <source>They are NOT as expected: the largest difference is %1.</source>
        <translation>NO son las esperadas: la diferencia máxima es %1.</translation>
    </message>
    <message>
        <source>They are as expected: the largest difference is %1.</source>
        <translation>Son las esperadas: la diferencia máxima es %1.</translation>
    </message>
    <message>
        <source>Self-test of %1</source>
        <translation>Autodiagnóstico de %1</translation>
    </message>
    <message>
        <source>Passed: %1. Failed: %2.</source>
        <translation>Correctas: %1. Fallidas: %2.</translation>
    </message>
    <message>
        <source>Seed %1: %2</source>
        <translation>Semilla %1: %2</translation>
    </message>
    <message>
        <source>Resume run %1</source>
        <translation>Reanudar la ejecución %1</translation>
    </message>
    <message>
        <source>Extend run %1</source>
        <translation>Ampliar la ejecución %1</translation>
    </message>
    <message>
        <source>Compare strategies: %1</source>
        <translation>Comparar estrategias: %1</translation>
    </message>
    <message>
        <source>Generate with %1</source>
        <translation>Generar con %1</translation>
    </message>
    <message>
        <source>Prefill: %1</source>
        <translation>Prellenado: %1</translation>
    </message>
    <message>
        <source>Decode: %1</source>
        <translation>Decodificación: %1</translation>
    </message>
    <message>
        <source>KV cache %1</source>
        <translation>caché KV %1</translation>
    </message>
    <message>
        <source>Explore NPUs with %1</source>
        <translation>Explorar NPU con %1</translation>
    </message>
    <message>
        <source>Train %1</source>
        <translation>Entrenar %1</translation>
    </message>
    <message>
        <source>The loss, the gradients and the new weights are in %1</source>
        <translation>La pérdida, los gradientes y los nuevos pesos están en %1</translation>
    </message>
    <message>
        <source>Step %1: loss %2</source>
        <translation>Paso %1: pérdida %2</translation>
    </message>
    <message>
        <source>The queue still has the jobs from last time. Press Resume to go on with them.</source>
        <translation>La cola conserva los trabajos de la última vez. Pulse Reanudar para seguir con ellos.</translation>
    </message>
    <message>
        <source>Portability study</source>
        <translation>Estudio de portabilidad</translation>
    </message>
    <message>
        <source>Resume study %1</source>
        <translation>Reanudar el estudio %1</translation>
    </message>
    <message>
        <source>Export %1</source>
        <translation>Exportar %1</translation>
    </message>
    <message>
        <source>Kernels with tuned schedules: %1 of %2. README.md says how to use these files:</source>
        <translation>Kernels con planificaciones ajustadas: %1 de %2. README.md explica cómo usar estos archivos:</translation>
    </message>
    <message>
        <source>%1 is pinned, and not tuned.</source>
        <translation>%1 está fijado, no ajustado.</translation>
    </message>
    <message>
        <source>Simulate %1</source>
        <translation>Simular %1</translation>
    </message>
    <message>
        <source>Functional simulation was skipped, since it would take too long.</source>
        <translation>Se omitió la simulación funcional, porque tardaría demasiado.</translation>
    </message>
    <message>
        <source>The outputs are right: the largest difference is %1.</source>
        <translation>Las salidas son correctas: la mayor diferencia es %1.</translation>
    </message>
    <message>
        <source>The outputs are WRONG: the largest difference is %1.</source>
        <translation>Las salidas son INCORRECTAS: la mayor diferencia es %1.</translation>
    </message>
    <message>
        <source>%1, in %2 simulated cycles</source>
        <translation>%1, en %2 ciclos simulados</translation>
    </message>
    <message>
        <source>Serve %1</source>
        <translation>Servir %1</translation>
    </message>
</context>
<context>
    <name>temper::gui::KernelTable</name>
    <message>
        <source>Open a model to see its kernels.</source>
        <translation>Abra un modelo para ver sus kernels.</translation>
    </message>
</context>
<context>
    <name>temper::gui::KnobPanel</name>
    <message>
        <source>Values: %1. Default: %2.</source>
        <translation>Valores: %1. Predeterminado: %2.</translation>
    </message>
</context>
<context>
    <name>temper::gui::KnobSweepMap</name>
    <message>
        <source>Heat map of the sweep</source>
        <translation>Mapa de calor del barrido</translation>
    </message>
</context>
<context>
    <name>temper::gui::KnobSweepPage</name>
    <message>
        <source>none</source>
        <translation>ningún otro</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Detener</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>Barrido</translation>
    </message>
    <message>
        <source>Choose one knob or two, and press Sweep. Each value is measured, and kept as a trial.</source>
        <translation>Elija uno o dos parámetros y pulse Barrido. Cada valor se mide y se guarda como prueba.</translation>
    </message>
    <message>
        <source>%1 of %2 measured</source>
        <translation>Medidas: %1 de %2</translation>
    </message>
    <message>
        <source>A click loads a schedule</source>
        <translation>Un clic carga una planificación</translation>
    </message>
    <message>
        <source>The knob to sweep</source>
        <translation>El parámetro que se barre</translation>
    </message>
    <message>
        <source>A second knob</source>
        <translation>Un segundo parámetro</translation>
    </message>
    <message>
        <source>Time of one call</source>
        <translation>Tiempo de una llamada</translation>
    </message>
</context>
<context>
    <name>temper::gui::LayerTree</name>
    <message>
        <source>Time by layer</source>
        <translation>Tiempo por capa</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>Capa</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>Llamadas</translation>
    </message>
    <message>
        <source>In one forward pass</source>
        <translation>En una pasada hacia adelante</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Tiempo</translation>
    </message>
    <message>
        <source>Of all its calls in one forward pass</source>
        <translation>De todas sus llamadas en una pasada hacia adelante</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>Parte</translation>
    </message>
    <message>
        <source>Of the time of one forward pass</source>
        <translation>Del tiempo de una pasada hacia adelante</translation>
    </message>
</context>
<context>
    <name>temper::gui::MainWindow</name>
    <message>
        <source>Project</source>
        <translation>Proyecto</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernels</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>Inspector</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>Cola</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>Herramientas</translation>
    </message>
</context>
<context>
    <name>temper::gui::ManualWindow</name>
    <message>
        <source>Manual</source>
        <translation>Manual</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Atrás</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>Índice</translation>
    </message>
</context>
<context>
    <name>temper::gui::MemoryChart</name>
    <message>
        <source>Memory in the training step</source>
        <translation>Memoria en el paso de entrenamiento</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Paso</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>Pesos</translation>
    </message>
    <message>
        <source>Gradients</source>
        <translation>Gradientes</translation>
    </message>
    <message>
        <source>Optimiser state</source>
        <translation>Estado del optimizador</translation>
    </message>
    <message>
        <source>Saved activations</source>
        <translation>Activaciones guardadas</translation>
    </message>
    <message>
        <source>Temporaries</source>
        <translation>Temporales</translation>
    </message>
    <message>
        <source>%1 in step %2: %3</source>
        <translation>%1 en el paso %2: %3</translation>
    </message>
</context>
<context>
    <name>temper::gui::MemoryPlot</name>
    <message>
        <source>Seconds</source>
        <translation>Segundos</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Memoria</translation>
    </message>
    <message>
        <source>Worker</source>
        <translation>Trabajador</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Búsqueda</translation>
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
        <translation>Quitar</translation>
    </message>
    <message>
        <source>%1 of weights</source>
        <translation>%1 de pesos</translation>
    </message>
    <message>
        <source>%1 of activations</source>
        <translation>%1 de activaciones</translation>
    </message>
    <message>
        <source>A recorded space: its trials are replayed from the file, not measured</source>
        <translation>Espacio grabado: sus pruebas no se miden, se reproducen del archivo</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Perfil</translation>
    </message>
    <message>
        <source>Baseline: %1, with trial %2 of %3</source>
        <translation>Referencia: %1, con la prueba %2 de %3</translation>
    </message>
    <message>
        <source>Baseline: %1</source>
        <translation>Referencia: %1</translation>
    </message>
    <message>
        <source>of another model, %1</source>
        <translation>de otro modelo, %1</translation>
    </message>
    <message>
        <source>The machine was disturbed, so these times are not reliable. Tune again when it is idle.</source>
        <translation>La máquina estaba ocupada, así que estos tiempos no son fiables. Ajuste de nuevo cuando esté libre.</translation>
    </message>
    <message>
        <source>%1 of seeded weights</source>
        <translation>%1 de pesos aleatorios</translation>
    </message>
    <message>
        <source>data from %1</source>
        <translation>datos de %1</translation>
    </message>
    <message>
        <source>Try Mixed Precision</source>
        <translation>Probar precisión mixta</translation>
    </message>
    <message>
        <source>a search of its plans</source>
        <translation>una búsqueda de sus planes</translation>
    </message>
    <message>
        <source>%1 above the roofline</source>
        <translation>%1 por encima del roofline</translation>
    </message>
    <message>
        <source>You chose trial %1. These figures are of the best plan. %2</source>
        <translation>Eligió la prueba %1. Estas cifras son del mejor plan. %2</translation>
    </message>
    <message>
        <source>Designs: %1</source>
        <translation>Diseños: %1</translation>
    </message>
    <message>
        <source>latency and energy for one token, and power at %1</source>
        <translation>latencia y energía de un token, y potencia a %1</translation>
    </message>
    <message>
        <source>Your own kernel, which a Python function builds and times</source>
        <translation>Un kernel propio, que una función de Python compila y mide</translation>
    </message>
</context>
<context>
    <name>temper::gui::NpuView</name>
    <message>
        <source>Start from</source>
        <translation>Partir de</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>Abrir…</translation>
    </message>
    <message>
        <source>Save the NPU</source>
        <translation>Guardar la NPU</translation>
    </message>
    <message>
        <source>Start from a built-in NPU</source>
        <translation>Partir de una NPU integrada</translation>
    </message>
    <message>
        <source>Save and Use…</source>
        <translation>Guardar y usar…</translation>
    </message>
</context>
<context>
    <name>temper::gui::Pages</name>
    <message>
        <source>Views</source>
        <translation>Vistas</translation>
    </message>
    <message>
        <source>Kinds of comparison</source>
        <translation>Tipos de comparación</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>Ejecuciones</translation>
    </message>
    <message>
        <source>Strategies</source>
        <translation>Estrategias</translation>
    </message>
    <message>
        <source>Serving</source>
        <translation>Servicio</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>Grafo</translation>
    </message>
    <message>
        <source>Tuning</source>
        <translation>Ajuste</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Pruebas</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Perfil</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Comparar</translation>
    </message>
    <message>
        <source>NPU</source>
        <translation>NPU</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>Planificación</translation>
    </message>
    <message>
        <source>Classroom</source>
        <translation>Aula</translation>
    </message>
    <message>
        <source>Portability</source>
        <translation>Portabilidad</translation>
    </message>
</context>
<context>
    <name>temper::gui::ParallelPlot</name>
    <message>
        <source>Parallel coordinates</source>
        <translation>Coordenadas paralelas</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Tiempo</translation>
    </message>
</context>
<context>
    <name>temper::gui::ParetoChart</name>
    <message>
        <source>Plans. Click one to run the model with it.</source>
        <translation>Planes. Haga clic en uno para usarlo con el modelo.</translation>
    </message>
    <message>
        <source>%1, upper estimate</source>
        <translation>%1, estimación superior</translation>
    </message>
    <message>
        <source>Trial %1</source>
        <translation>Prueba %1</translation>
    </message>
    <message>
        <source>Pareto front</source>
        <translation>Frente de Pareto</translation>
    </message>
    <message>
        <source>Over the budget</source>
        <translation>Fuera del presupuesto</translation>
    </message>
    <message>
        <source>Within it</source>
        <translation>Dentro de él</translation>
    </message>
    <message>
        <source>Chosen</source>
        <translation>Elegido</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>Presupuesto</translation>
    </message>
    <message>
        <source>Designs</source>
        <translation>Diseños</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>Latencia</translation>
    </message>
    <message>
        <source>%1, estimated</source>
        <translation>%1, estimación</translation>
    </message>
    <message>
        <source>Over a limit</source>
        <translation>Supera un límite</translation>
    </message>
    <message>
        <source>Dominated</source>
        <translation>Dominado</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>Límite</translation>
    </message>
    <message>
        <source>Vertical axis</source>
        <translation>Eje vertical</translation>
    </message>
    <message>
        <source>Save as NPU…</source>
        <translation>Guardar como NPU…</translation>
    </message>
</context>
<context>
    <name>temper::gui::PlaybackCanvas</name>
    <message>
        <source>Strategies on a landscape</source>
        <translation>Estrategias en un paisaje</translation>
    </message>
</context>
<context>
    <name>temper::gui::Player</name>
    <message>
        <source>Speed</source>
        <translation>Velocidad</translation>
    </message>
    <message>
        <source>Step back</source>
        <translation>Paso atrás</translation>
    </message>
    <message>
        <source>Play or pause</source>
        <translation>Reproducir o pausar</translation>
    </message>
    <message>
        <source>Step forward</source>
        <translation>Paso adelante</translation>
    </message>
    <message>
        <source>Position</source>
        <translation>Posición</translation>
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
        <translation>Kernels de la pasada</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernels</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Memory peak</source>
        <translation>Pico de memoria</translation>
    </message>
    <message>
        <source>Stalls by cause</source>
        <translation>Esperas por causa</translation>
    </message>
    <message>
        <source>Stalls</source>
        <translation>Esperas</translation>
    </message>
    <message>
        <source>W, S zoom</source>
        <translation>W, S: zoom</translation>
    </message>
    <message>
        <source>A, D pan</source>
        <translation>A, D: desplazar</translation>
    </message>
    <message>
        <source>F fits</source>
        <translation>F: encuadrar</translation>
    </message>
    <message>
        <source>a drag measures</source>
        <translation>arrastrar: medir</translation>
    </message>
    <message>
        <source>Simulated pass</source>
        <translation>Pasada simulada</translation>
    </message>
    <message>
        <source>Median pass</source>
        <translation>Pasada mediana</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1, %2</translation>
    </message>
    <message>
        <source>%1 cycles</source>
        <translation>%1 ciclos</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 a %2</translation>
    </message>
    <message>
        <source>baseline %1</source>
        <translation>referencia %1</translation>
    </message>
    <message>
        <source>with the weights</source>
        <translation>con los pesos</translation>
    </message>
    <message>
        <source>default %1</source>
        <translation>por defecto %1</translation>
    </message>
    <message>
        <source>needs a baseline</source>
        <translation>requiere referencia</translation>
    </message>
    <message>
        <source>%1 of activations in step %2, %3</source>
        <translation>%1 de activaciones en el paso %2, %3</translation>
    </message>
    <message>
        <source>A recorded space has only times, and no code to profile.</source>
        <translation>Un espacio grabado solo tiene tiempos, sin código que perfilar.</translation>
    </message>
    <message>
        <source>Press Tune, or choose Profile in the Run menu, and the model&apos;s timeline appears here.</source>
        <translation>Pulse Ajustar, o elija Perfilar en el menú Ejecutar, y aquí aparecerá la línea de tiempo del modelo.</translation>
    </message>
    <message>
        <source>The timeline of the tuned model appears here when the run ends.</source>
        <translation>La línea de tiempo del modelo ajustado aparecerá aquí al terminar la ejecución.</translation>
    </message>
    <message>
        <source>This run did not finish. Press Resume to complete it and see its timeline.</source>
        <translation>Esta ejecución no terminó. Pulse Reanudar para completarla y ver su línea de tiempo.</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>Latencia</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>Aceleración</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Memoria</translation>
    </message>
    <message>
        <source>This model was stored without its buffers. Open it again.</source>
        <translation>Este modelo se guardó sin sus búferes. Ábralo de nuevo.</translation>
    </message>
    <message>
        <source>Parts of the profile</source>
        <translation>Partes del perfil</translation>
    </message>
    <message>
        <source>the defaults are kept</source>
        <translation>se mantiene lo predeterminado</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>Rendimiento</translation>
    </message>
    <message>
        <source>Live buffers at the peak</source>
        <translation>Búferes en uso en el pico</translation>
    </message>
    <message>
        <source>Sizes</source>
        <translation>Tamaños</translation>
    </message>
    <message>
        <source>%1 through each entry at its largest sizes</source>
        <translation>%1 por cada entrada con sus tamaños máximos</translation>
    </message>
    <message>
        <source>KV cache %1</source>
        <translation>caché KV %1</translation>
    </message>
    <message>
        <source>Prefill</source>
        <translation>Prellenado</translation>
    </message>
    <message>
        <source>Decode</source>
        <translation>Decodificación</translation>
    </message>
    <message>
        <source>Choose Profile in the Run menu to see the timeline of the chosen plan.</source>
        <translation>Elija Perfilar en el menú Ejecutar para ver la línea de tiempo del plan elegido.</translation>
    </message>
    <message>
        <source>Energy by component</source>
        <translation>Energía por componente</translation>
    </message>
    <message>
        <source>Energy</source>
        <translation>Energía</translation>
    </message>
    <message>
        <source>Save a design as an NPU, to profile a model on it.</source>
        <translation>Guarde un diseño como NPU para perfilar un modelo en él.</translation>
    </message>
    <message>
        <source>Energy, est.</source>
        <translation>Energía, est.</translation>
    </message>
    <message>
        <source>Memory by use</source>
        <translation>Memoria por uso</translation>
    </message>
    <message>
        <source>Zeros spared %1 of the multiply-adds</source>
        <translation>Los ceros ahorraron el %1 de las multiplicaciones-suma</translation>
    </message>
    <message>
        <source>Traffic: %1 within a die, %2 over links</source>
        <translation>Tráfico: %1 dentro de un chiplet, %2 por los enlaces</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>Hallazgos</translation>
    </message>
    <message>
        <source>Add up repeated layers</source>
        <translation>Sumar las capas repetidas</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>Capas</translation>
    </message>
</context>
<context>
    <name>temper::gui::ProjectModel</name>
    <message>
        <source>recorded</source>
        <translation>grabado</translation>
    </message>
    <message>
        <source>%1, seed %2</source>
        <translation>%1, semilla %2</translation>
    </message>
    <message>
        <source>baseline</source>
        <translation>referencia</translation>
    </message>
    <message>
        <source>Started %1</source>
        <translation>Inicio: %1</translation>
    </message>
    <message>
        <source>Profile, %1</source>
        <translation>Perfil, %1</translation>
    </message>
    <message>
        <source>Model and run</source>
        <translation>Modelo y ejecución</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>Estado</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>Latencia</translation>
    </message>
    <message>
        <source>Comparison %1</source>
        <translation>Comparación %1</translation>
    </message>
    <message>
        <source>search</source>
        <translation>búsqueda</translation>
    </message>
    <message>
        <source>chosen plan</source>
        <translation>plan elegido</translation>
    </message>
    <message>
        <source>other plan</source>
        <translation>otro plan</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Perfil</translation>
    </message>
</context>
<context>
    <name>temper::gui::ProjectTree</name>
    <message>
        <source>Models and runs</source>
        <translation>Modelos y ejecuciones</translation>
    </message>
    <message>
        <source>The models that you open, and their runs, are kept here.</source>
        <translation>Aquí se guardan los modelos que abra y sus ejecuciones.</translation>
    </message>
</context>
<context>
    <name>temper::gui::QueueView</name>
    <message>
        <source>Queue</source>
        <translation>Cola</translation>
    </message>
    <message>
        <source>Press Tune during a run, and the next one waits here.</source>
        <translation>Pulse Ajustar durante una ejecución y la siguiente esperará aquí.</translation>
    </message>
    <message>
        <source>Remove from the Queue</source>
        <translation>Quitar de la cola</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>Trabajo</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>Estado</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>en espera</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>en pausa</translation>
    </message>
    <message>
        <source>running</source>
        <translation>en curso</translation>
    </message>
</context>
<context>
    <name>temper::gui::RooflineChart</name>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Arithmetic intensity (FLOP/byte)</source>
        <translation>Intensidad aritmética (FLOP/byte)</translation>
    </message>
    <message>
        <source>%1
%2 at %3 FLOP/byte</source>
        <translation>%1
%2 a %3 FLOP/byte</translation>
    </message>
    <message>
        <source>Memory bandwidth: %1/s</source>
        <translation>Ancho de banda de memoria: %1/s</translation>
    </message>
    <message>
        <source>This profile has no roofline. Profile the model again to measure it.</source>
        <translation>Este perfil no tiene techos. Vuelva a perfilar el modelo para medirlos.</translation>
    </message>
</context>
<context>
    <name>temper::gui::RunMenu</name>
    <message>
        <source>&amp;Run</source>
        <translation>E&amp;jecutar</translation>
    </message>
    <message>
        <source>&amp;Tune</source>
        <translation>&amp;Ajustar</translation>
    </message>
    <message>
        <source>F5</source>
        <translation>F5</translation>
    </message>
    <message>
        <source>&amp;Pause</source>
        <translation>&amp;Pausar</translation>
    </message>
    <message>
        <source>F6</source>
        <translation>F6</translation>
    </message>
    <message>
        <source>&amp;Resume</source>
        <translation>&amp;Reanudar</translation>
    </message>
    <message>
        <source>Ctrl+F5</source>
        <translation>Ctrl+F5</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>&amp;Detener</translation>
    </message>
    <message>
        <source>Shift+F5</source>
        <translation>Shift+F5</translation>
    </message>
    <message>
        <source>&amp;Extend by the Budget</source>
        <translation>A&amp;mpliar según el límite</translation>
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
        <translation>Per&amp;filar…</translation>
    </message>
    <message>
        <source>F8</source>
        <translation>F8</translation>
    </message>
    <message>
        <source>Run on &amp;Data…</source>
        <translation>&amp;Ejecutar con datos…</translation>
    </message>
    <message>
        <source>F9</source>
        <translation>F9</translation>
    </message>
    <message>
        <source>Se&amp;lf-Test…</source>
        <translation>A&amp;utodiagnóstico…</translation>
    </message>
    <message>
        <source>Tar&amp;gets…</source>
        <translation>De&amp;stinos…</translation>
    </message>
    <message>
        <source>&amp;Workers…</source>
        <translation>&amp;Trabajadores…</translation>
    </message>
    <message>
        <source>Portability Stud&amp;y…</source>
        <translation>Estudio de porta&amp;bilidad…</translation>
    </message>
    <message>
        <source>Comp&amp;are Strategies…</source>
        <translation>Comp&amp;arar estrategias…</translation>
    </message>
    <message>
        <source>Ge&amp;nerate…</source>
        <translation>Ge&amp;nerar…</translation>
    </message>
    <message>
        <source>Tune with F&amp;usion</source>
        <translation>Ajustar con f&amp;usión</translation>
    </message>
    <message>
        <source>Tra&amp;ining and Sparsity…</source>
        <translation>Entrenamiento y d&amp;ispersión…</translation>
    </message>
</context>
<context>
    <name>temper::gui::RunsView</name>
    <message>
        <source>Run %1</source>
        <translation>Ejecución %1</translation>
    </message>
    <message>
        <source>Runs to compare</source>
        <translation>Ejecuciones por comparar</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>Referencia</translation>
    </message>
    <message>
        <source>Time of one call</source>
        <translation>Tiempo de una llamada</translation>
    </message>
    <message>
        <source>Tune twice, with other strategies, targets or precisions, to compare the runs here.</source>
        <translation>Ajuste dos veces, con otras estrategias, destinos o precisiones, para comparar aquí las ejecuciones.</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Whole model</source>
        <translation>Modelo completo</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Cambio</translation>
    </message>
    <message>
        <source>From the baseline</source>
        <translation>Vs. referencia</translation>
    </message>
    <message>
        <source>Schedules</source>
        <translation>Planificaciones</translation>
    </message>
    <message>
        <source>Schedules of %1</source>
        <translation>Planificaciones de %1</translation>
    </message>
    <message>
        <source>Times of the runs</source>
        <translation>Tiempos de las ejecuciones</translation>
    </message>
    <message>
        <source>Tick the runs to compare.</source>
        <translation>Marque las ejecuciones que quiera comparar.</translation>
    </message>
    <message>
        <source>Schedules of the runs</source>
        <translation>Planificaciones de las ejecuciones</translation>
    </message>
    <message>
        <source>Choose a kernel above.</source>
        <translation>Elija un kernel arriba.</translation>
    </message>
    <message>
        <source>These runs were timed at different moments. Only Compare Strategies interleaves them.</source>
        <translation>Estas ejecuciones se midieron en momentos distintos. Solo Comparar estrategias las intercala.</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>Prueba</translation>
    </message>
    <message>
        <source>Began from an earlier run&apos;s best schedules, and so had a head start: %1.</source>
        <translation>Partieron de las mejores planificaciones de una ejecución anterior, y por eso con ventaja: %1.</translation>
    </message>
    <message>
        <source>The model&apos;s best time so far</source>
        <translation>Mejor tiempo del modelo hasta ahora</translation>
    </message>
</context>
<context>
    <name>temper::gui::ScenarioDialog</name>
    <message>
        <source>Give at least one tenant a model.</source>
        <translation>Asigne un modelo al menos a un cliente.</translation>
    </message>
    <message>
        <source>NPU</source>
        <translation>NPU</translation>
    </message>
    <message>
        <source>Shared by</source>
        <translation>Reparto por</translation>
    </message>
    <message>
        <source>New Scenario</source>
        <translation>Nuevo escenario</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>Núcleos</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modelo</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>Solicitudes</translation>
    </message>
    <message>
        <source>Add a Tenant</source>
        <translation>Añadir cliente</translation>
    </message>
    <message>
        <source>Time slicing, per kernel</source>
        <translation>Por tiempo, kernel a kernel</translation>
    </message>
    <message>
        <source>Time slicing, per request</source>
        <translation>Por tiempo, solicitud a solicitud</translation>
    </message>
    <message>
        <source>Requests per second</source>
        <translation>Solicitudes por segundo</translation>
    </message>
    <message>
        <source>Each tenant&apos;s requests arrive at random, at its rate. Leave a model empty to drop its tenant. A decoder with new tokens is served token by token.</source>
        <translation>Las peticiones de cada inquilino llegan al azar, a su ritmo. Deje un modelo vacío para quitar su inquilino. Un decodificador con tokens nuevos se sirve token a token.</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>Lote</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>Prompt</translation>
    </message>
    <message>
        <source>New tokens</source>
        <translation>Tokens nuevos</translation>
    </message>
    <message>
        <source>KV, MiB</source>
        <translation>KV, MiB</translation>
    </message>
    <message>
        <source>Sparsity</source>
        <translation>Dispersión</translation>
    </message>
    <message>
        <source>Sparse cores</source>
        <translation>Núcleos dispersos</translation>
    </message>
</context>
<context>
    <name>temper::gui::ScheduleEditor</name>
    <message>
        <source>%1 has changed since it was opened. Open it again.</source>
        <translation>%1 ha cambiado desde que se abrió. Ábralo de nuevo.</translation>
    </message>
    <message>
        <source>This is an architecture and not a GPU, so nothing is measured.</source>
        <translation>Es una arquitectura y no una GPU, así que no se mide nada.</translation>
    </message>
</context>
<context>
    <name>temper::gui::ScheduleView</name>
    <message>
        <source>Tiles</source>
        <translation>Teselas</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>Código</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>Barrido</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>Fijar</translation>
    </message>
    <message>
        <source>The model runs with a pinned schedule, whatever a search finds</source>
        <translation>El modelo se ejecuta con la planificación fijada, encuentre lo que encuentre una búsqueda</translation>
    </message>
    <message>
        <source>Search from Here</source>
        <translation>Buscar desde aquí</translation>
    </message>
    <message>
        <source>Tune this kernel alone, with the toolbar&apos;s strategy and budget</source>
        <translation>Ajustar solo este kernel, con la estrategia y el límite de la barra de herramientas</translation>
    </message>
    <message numerus="yes">
        <source>%Ln core(s)</source>
        <translation>
            <numerusform>%Ln núcleo</numerusform>
            <numerusform>%Ln núcleos</numerusform>
        </translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1, %2</translation>
    </message>
    <message>
        <source>A recorded space has only times, and no code. The Classroom can show it.</source>
        <translation>Un espacio grabado solo tiene tiempos, no código. El Aula puede mostrarlo.</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>Soltar</translation>
    </message>
    <message>
        <source>Loading the kernel…</source>
        <translation>Cargando el kernel…</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>Fijada</translation>
    </message>
    <message>
        <source>The search&apos;s best</source>
        <translation>La mejor hallada</translation>
    </message>
    <message>
        <source>The default</source>
        <translation>Por defecto</translation>
    </message>
    <message>
        <source>Changed</source>
        <translation>Modificada</translation>
    </message>
    <message>
        <source>Illegal: %1.</source>
        <translation>No válida: %1.</translation>
    </message>
    <message>
        <source>Checking it…</source>
        <translation>Comprobándola…</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>Midiendo…</translation>
    </message>
    <message>
        <source>%1 from the best</source>
        <translation>%1 vs. la mejor</translation>
    </message>
    <message>
        <source>%1 from the default</source>
        <translation>%1 vs. por defecto</translation>
    </message>
    <message>
        <source>kept in run %1</source>
        <translation>guardada en la ejecución %1</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>Destino</translation>
    </message>
    <message>
        <source>Load a schedule</source>
        <translation>Cargar una planificación</translation>
    </message>
    <message>
        <source>Load…</source>
        <translation>Cargar…</translation>
    </message>
    <message>
        <source>The pinned one</source>
        <translation>La fijada</translation>
    </message>
    <message>
        <source>Show another schedule beside it</source>
        <translation>Mostrar otra planificación al lado</translation>
    </message>
    <message>
        <source>Beside the default</source>
        <translation>Vs. por defecto</translation>
    </message>
    <message>
        <source>Beside the best</source>
        <translation>Vs. la mejor</translation>
    </message>
    <message>
        <source>Beside the pinned</source>
        <translation>Vs. la fijada</translation>
    </message>
    <message>
        <source>Beside a copy of this</source>
        <translation>Vs. una copia de esta</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Deshacer</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>Rehacer</translation>
    </message>
    <message>
        <source>%1 from the pinned</source>
        <translation>%1 vs. la fijada</translation>
    </message>
    <message>
        <source>Views of the schedule</source>
        <translation>Aspectos de la planificación</translation>
    </message>
    <message>
        <source>Open a model to edit the schedules of its kernels.</source>
        <translation>Abra un modelo para cambiar los parámetros de sus kernels.</translation>
    </message>
    <message>
        <source>It is measured once the current job has ended.</source>
        <translation>Se medirá cuando termine el trabajo en curso.</translation>
    </message>
    <message>
        <source>Change a knob, and the schedule is measured and kept as a trial.</source>
        <translation>Cambie un parámetro y la planificación se mide y se guarda como prueba.</translation>
    </message>
    <message>
        <source>No comparison</source>
        <translation>Sin comparar</translation>
    </message>
    <message>
        <source>A search of plans has no kernels of its own. Each plan that was chosen is in the project&apos;s list.</source>
        <translation>Una búsqueda de planes no tiene kernels propios. Cada plan elegido está en la lista del proyecto.</translation>
    </message>
    <message>
        <source>Save a design as an NPU, to see its schedules.</source>
        <translation>Guarde un diseño como NPU para ver sus planificaciones.</translation>
    </message>
    <message>
        <source>The left one is %1 slower.</source>
        <translation>La de la izquierda es un %1 más lenta.</translation>
    </message>
    <message>
        <source>The right one is %1 slower.</source>
        <translation>La de la derecha es un %1 más lenta.</translation>
    </message>
</context>
<context>
    <name>temper::gui::SearchSettingsPanel</name>
    <message>
        <source>Trials</source>
        <translation>Pruebas</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>Semilla</translation>
    </message>
    <message>
        <source>Temperature</source>
        <translation>Temperatura</translation>
    </message>
    <message>
        <source>Exploration</source>
        <translation>Exploración</translation>
    </message>
    <message>
        <source>Diversity</source>
        <translation>Diversidad</translation>
    </message>
    <message>
        <source>Annealing</source>
        <translation>Recocido</translation>
    </message>
    <message>
        <source>Adaptive step</source>
        <translation>Paso adaptativo</translation>
    </message>
    <message>
        <source>Skip failed directions</source>
        <translation>Omitir rumbos fallidos</translation>
    </message>
    <message>
        <source>Evolve starting points</source>
        <translation>Generar nuevos inicios</translation>
    </message>
    <message>
        <source>Surrogate model</source>
        <translation>Modelo sustituto</translation>
    </message>
    <message>
        <source>Population</source>
        <translation>Población</translation>
    </message>
    <message>
        <source>Mutation</source>
        <translation>Mutación</translation>
    </message>
    <message>
        <source>Crossover</source>
        <translation>Cruce</translation>
    </message>
    <message>
        <source>Selection pressure</source>
        <translation>Presión de selección</translation>
    </message>
    <message>
        <source>Most KL</source>
        <translation>KL máxima</translation>
    </message>
</context>
<context>
    <name>temper::gui::ServingView</name>
    <message>
        <source>Latency from a request&apos;s arrival</source>
        <translation>Latencia desde la llegada de la solicitud</translation>
    </message>
    <message>
        <source>New Scenario…</source>
        <translation>Nuevo escenario…</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>Abrir…</translation>
    </message>
    <message>
        <source>Schedules</source>
        <translation>Planificaciones</translation>
    </message>
    <message>
        <source>Save and Serve…</source>
        <translation>Guardar y servir…</translation>
    </message>
    <message>
        <source>Save the Scenario</source>
        <translation>Guardar el escenario</translation>
    </message>
    <message numerus="yes">
        <source>%Ln core(s)</source>
        <translation>
            <numerusform>%Ln núcleo</numerusform>
            <numerusform>%Ln núcleos</numerusform>
        </translation>
    </message>
    <message>
        <source>shared by cores</source>
        <translation>reparto por núcleos</translation>
    </message>
    <message>
        <source>shared by time</source>
        <translation>reparto por tiempo</translation>
    </message>
    <message>
        <source>Tenant</source>
        <translation>Cliente</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>Solicitudes</translation>
    </message>
    <message>
        <source>Alone</source>
        <translation>A solas</translation>
    </message>
    <message>
        <source>One request, with the NPU to itself</source>
        <translation>Una solicitud, con la NPU en exclusiva</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>Media</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>Núcleos</translation>
    </message>
    <message>
        <source>Serve Again</source>
        <translation>Servir de nuevo</translation>
    </message>
    <message>
        <source>Tenants</source>
        <translation>Clientes</translation>
    </message>
    <message>
        <source>Make or open a scenario, to serve several models on one simulated NPU.</source>
        <translation>Cree o abra un escenario para servir varios modelos en una NPU simulada.</translation>
    </message>
    <message>
        <source>Requests/s</source>
        <translation>Solicitudes/s</translation>
    </message>
    <message>
        <source>Requests served per second</source>
        <translation>Solicitudes atendidas por segundo</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>Máx.</translation>
    </message>
    <message>
        <source>Cumulative distribution of latency</source>
        <translation>Distribución acumulada de la latencia</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>Lote</translation>
    </message>
    <message>
        <source>The mean number of requests in a pass</source>
        <translation>El número medio de peticiones en una pasada</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>Tokens/s</translation>
    </message>
    <message>
        <source>First token</source>
        <translation>Primer token</translation>
    </message>
    <message>
        <source>The median time to the first token</source>
        <translation>La mediana del tiempo hasta el primer token</translation>
    </message>
    <message>
        <source>Per token</source>
        <translation>Por token</translation>
    </message>
    <message>
        <source>The median time between later tokens</source>
        <translation>La mediana del tiempo entre los tokens siguientes</translation>
    </message>
    <message>
        <source>KV cache</source>
        <translation>Caché KV</translation>
    </message>
    <message>
        <source>The most that was reserved at once</source>
        <translation>Lo máximo que se reservó a la vez</translation>
    </message>
</context>
<context>
    <name>temper::gui::SizeChart</name>
    <message>
        <source>Latency by size</source>
        <translation>Latencia por tamaño</translation>
    </message>
    <message>
        <source>Tokens a second</source>
        <translation>Tokens por segundo</translation>
    </message>
    <message>
        <source>Tokens in the KV cache</source>
        <translation>Tokens en la caché KV</translation>
    </message>
    <message>
        <source>Prefill</source>
        <translation>Prellenado</translation>
    </message>
    <message>
        <source>Decode</source>
        <translation>Decodificación</translation>
    </message>
    <message>
        <source>Latency by size, with any other dimension at its lowest</source>
        <translation>Latencia por tamaño, con las demás dimensiones en su mínimo</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Tamaño</translation>
    </message>
    <message>
        <source>%1 after %2 tokens: %3 for %4</source>
        <translation>%1 tras %2 tokens: %3 para %4</translation>
    </message>
    <message>
        <source>%1 = %2: %3</source>
        <translation>%1 = %2: %3</translation>
    </message>
</context>
<context>
    <name>temper::gui::StartPage</name>
    <message>
        <source>Open a block or kernel…</source>
        <translation>Abrir un bloque o kernel…</translation>
    </message>
    <message>
        <source>Tune a Transformer</source>
        <translation>Ajuste un Transformer</translation>
    </message>
    <message>
        <source>Built-in models have random weights and need no download</source>
        <translation>Los modelos integrados tienen pesos aleatorios y no requieren descarga</translation>
    </message>
    <message>
        <source>Recent projects</source>
        <translation>Proyectos recientes</translation>
    </message>
    <message>
        <source>Open a Hugging Face folder…</source>
        <translation>Abrir una carpeta de Hugging Face…</translation>
    </message>
    <message>
        <source>Open an ONNX or GGUF file…</source>
        <translation>Abrir un archivo ONNX o GGUF…</translation>
    </message>
    <message>
        <source>Make a model fast</source>
        <translation>Acelerar un modelo</translation>
    </message>
    <message>
        <source>Tune it, see where its time goes, and export its code.</source>
        <translation>Ajústelo, vea en qué gasta el tiempo y exporte su código.</translation>
    </message>
    <message>
        <source>Explore schedules</source>
        <translation>Explorar planificaciones</translation>
    </message>
    <message>
        <source>Change a kernel&apos;s tiles by hand, and see its code and its time.</source>
        <translation>Cambie a mano las teselas de un kernel y vea su código y su tiempo.</translation>
    </message>
    <message>
        <source>Try it on a matmul</source>
        <translation>Probar con una matmul</translation>
    </message>
    <message>
        <source>Design an NPU</source>
        <translation>Diseñar una NPU</translation>
    </message>
    <message>
        <source>Describe a chip, simulate models on it, and search for a better one.</source>
        <translation>Describa un chip, simule modelos en él y busque uno mejor.</translation>
    </message>
    <message>
        <source>Describe an NPU</source>
        <translation>Describir una NPU</translation>
    </message>
    <message>
        <source>Learn or teach search</source>
        <translation>Aprender o enseñar la búsqueda</translation>
    </message>
    <message>
        <source>Watch strategies at work, race them, and make lessons of your own.</source>
        <translation>Vea trabajar las estrategias, compita con ellas y cree sus lecciones.</translation>
    </message>
    <message>
        <source>Start the lessons</source>
        <translation>Empezar las lecciones</translation>
    </message>
    <message>
        <source>Choose a task, or drop a file or a folder on this window.</source>
        <translation>Elija una tarea, o suelte un archivo o una carpeta en esta ventana.</translation>
    </message>
</context>
<context>
    <name>temper::gui::StatusBar</name>
    <message>
        <source>Progress</source>
        <translation>Progreso</translation>
    </message>
    <message>
        <source>Run %1 of %2</source>
        <translation>Ejecución %1 de %2</translation>
    </message>
    <message>
        <source>Loading the model…</source>
        <translation>Cargando el modelo…</translation>
    </message>
    <message numerus="yes">
        <source>%Ln more waiting</source>
        <translation>
            <numerusform>%Ln más en espera</numerusform>
            <numerusform>%Ln más en espera</numerusform>
        </translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>Deteniendo…</translation>
    </message>
    <message>
        <source>Paused. Press Resume to go on.</source>
        <translation>En pausa. Pulse Reanudar para continuar.</translation>
    </message>
    <message>
        <source>Searching, about %1 left</source>
        <translation>Buscando, tiempo restante: aprox. %1</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>Buscando…</translation>
    </message>
    <message>
        <source>Measuring the finalists again…</source>
        <translation>Midiendo de nuevo las finalistas…</translation>
    </message>
    <message>
        <source>Confirming the result on the whole model…</source>
        <translation>Confirmando el resultado en el modelo completo…</translation>
    </message>
    <message>
        <source>Running the model…</source>
        <translation>Ejecutando el modelo…</translation>
    </message>
    <message>
        <source>Testing…</source>
        <translation>Comprobando…</translation>
    </message>
    <message>
        <source>No project is open. Choose one from the File menu.</source>
        <translation>No hay ningún proyecto abierto. Elija uno en el menú Archivo.</translation>
    </message>
    <message>
        <source>Open a model to begin.</source>
        <translation>Abra un modelo para empezar.</translation>
    </message>
    <message>
        <source>Reading the trials…</source>
        <translation>Leyendo las pruebas…</translation>
    </message>
    <message>
        <source>Ready to tune.</source>
        <translation>Listo para ajustar.</translation>
    </message>
    <message>
        <source>Watching run %1, which is in progress.</source>
        <translation>Observando la ejecución %1, que está en curso.</translation>
    </message>
    <message>
        <source>Run %1 stopped after %2. Press Resume to continue it.</source>
        <translation>La ejecución %1 se detuvo tras %2. Pulse Reanudar para continuarla.</translation>
    </message>
    <message>
        <source>Run %1 failed after %2.</source>
        <translation>La ejecución %1 falló tras %2.</translation>
    </message>
    <message>
        <source>Run %1 finished after %2. Its results are saved in the project.</source>
        <translation>La ejecución %1 terminó tras %2. Sus resultados están guardados en el proyecto.</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>Exportando…</translation>
    </message>
    <message>
        <source>Writing text to measure the loss on…</source>
        <translation>Escribiendo texto para medir la pérdida…</translation>
    </message>
    <message>
        <source>Measuring the layers…</source>
        <translation>Midiendo las capas…</translation>
    </message>
    <message>
        <source>Tuning the kernels of the best plan…</source>
        <translation>Ajustando los kernels del mejor plan…</translation>
    </message>
</context>
<context>
    <name>temper::gui::StrategyDialog</name>
    <message>
        <source>Options of %1</source>
        <translation>Opciones de %1</translation>
    </message>
    <message>
        <source>Of the search&apos;s random choices</source>
        <translation>De las decisiones aleatorias de la búsqueda</translation>
    </message>
    <message>
        <source>Start from the project&apos;s best schedules for these and similar kernels</source>
        <translation>Partir de las mejores planificaciones del proyecto para estos kernels y otros similares</translation>
    </message>
</context>
<context>
    <name>temper::gui::StrategyPlot</name>
    <message>
        <source>Temperature</source>
        <translation>Temperatura</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Paso</translation>
    </message>
    <message>
        <source>Population</source>
        <translation>Población</translation>
    </message>
    <message>
        <source>Chosen</source>
        <translation>Elegidas</translation>
    </message>
    <message>
        <source>Predicted speed</source>
        <translation>Velocidad prevista</translation>
    </message>
    <message>
        <source>Temperature and step</source>
        <translation>Temperatura y paso</translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation>Segundos</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>Prueba</translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation>Estrategia</translation>
    </message>
    <message>
        <source>No state to show</source>
        <translation>Sin estado que mostrar</translation>
    </message>
</context>
<context>
    <name>temper::gui::StudyDialog</name>
    <message>
        <source>Portability Study</source>
        <translation>Estudio de portabilidad</translation>
    </message>
    <message>
        <source>Tunes each workload in each precision on each target, with the toolbar&apos;s strategy and budget for each. A preset is one block at 384 tokens.</source>
        <translation>Ajusta cada carga de trabajo en cada precisión y en cada destino, cada una con la estrategia y el presupuesto de la barra de herramientas. Un preajuste es un bloque de 384 tokens.</translation>
    </message>
    <message>
        <source>Workloads</source>
        <translation>Cargas de trabajo</translation>
    </message>
    <message>
        <source>Others, one on each line</source>
        <translation>Más, uno por línea</translation>
    </message>
    <message>
        <source>Targets</source>
        <translation>Destinos</translation>
    </message>
    <message>
        <source>cuda@2, for the second worker alone</source>
        <translation>cuda@2, para usar solo el segundo trabajador</translation>
    </message>
    <message>
        <source>Precisions</source>
        <translation>Precisiones</translation>
    </message>
    <message>
        <source>%1 block</source>
        <translation>bloque %1</translation>
    </message>
</context>
<context>
    <name>temper::gui::StudyView</name>
    <message>
        <source>Resume</source>
        <translation>Reanudar</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>Guardar…</translation>
    </message>
    <message>
        <source>Cells</source>
        <translation>Celdas</translation>
    </message>
    <message>
        <source>New Study…</source>
        <translation>Nuevo estudio…</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Empezar</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Eliminar</translation>
    </message>
    <message>
        <source>Delete study %1? Its runs are kept.</source>
        <translation>¿Eliminar el estudio %1? Sus ejecuciones se conservan.</translation>
    </message>
    <message>
        <source>Study %1</source>
        <translation>Estudio %1</translation>
    </message>
    <message>
        <source>not finished</source>
        <translation>sin terminar</translation>
    </message>
    <message>
        <source>Workload</source>
        <translation>Carga de trabajo</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>Destino</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>Biblioteca</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>Por defecto</translation>
    </message>
    <message>
        <source>Tuned</source>
        <translation>Ajustado</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>The roofline&apos;s time over the tuned time</source>
        <translation>El tiempo del roofline dividido por el tiempo ajustado</translation>
    </message>
    <message>
        <source>Portability</source>
        <translation>Portabilidad</translation>
    </message>
    <message>
        <source>The harmonic mean of the shares of the roofline, over the targets</source>
        <translation>La media armónica de las fracciones del roofline en todos los destinos</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>Error</translation>
    </message>
    <message>
        <source>The largest difference from the float64 reference</source>
        <translation>La mayor diferencia respecto a la referencia en float64</translation>
    </message>
    <message>
        <source>To generate, compile and load the kernels</source>
        <translation>Para generar, compilar y cargar los kernels</translation>
    </message>
    <message>
        <source>To load the kernels once they are compiled</source>
        <translation>Para cargar los kernels ya compilados</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Nota</translation>
    </message>
    <message>
        <source>not measured yet</source>
        <translation>aún sin medir</translation>
    </message>
    <message>
        <source>Adapted</source>
        <translation>Adaptados</translation>
    </message>
    <message>
        <source>Study</source>
        <translation>Estudio</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>Eliminar…</translation>
    </message>
    <message>
        <source>Share of the roofline</source>
        <translation>Fracción del roofline</translation>
    </message>
    <message>
        <source>Cells of the study</source>
        <translation>Celdas del estudio</translation>
    </message>
    <message>
        <source>Start a study, to tune workloads across targets and precisions.</source>
        <translation>Empiece un estudio para ajustar cargas de trabajo en varios destinos y precisiones.</translation>
    </message>
    <message>
        <source>No two targets of one kind have been measured.</source>
        <translation>No se han medido dos destinos del mismo tipo.</translation>
    </message>
    <message>
        <source>Tables of the study</source>
        <translation>Tablas del estudio</translation>
    </message>
    <message>
        <source>seeded weights</source>
        <translation>pesos aleatorios</translation>
    </message>
    <message>
        <source>default kept</source>
        <translation>sin cambios</translation>
    </message>
    <message>
        <source>Schedule transfer</source>
        <translation>Transferencia de planificaciones</translation>
    </message>
    <message>
        <source>The vendor library&apos;s matmuls, with Temper&apos;s other kernels</source>
        <translation>Las multiplicaciones de matrices de la biblioteca del fabricante, con los demás kernels de Temper</translation>
    </message>
    <message>
        <source>Schedules from</source>
        <translation>Planificaciones de</translation>
    </message>
    <message>
        <source>Slowdown</source>
        <translation>Más lento en</translation>
    </message>
    <message>
        <source>Kernels whose schedule is illegal here, and was replaced by the nearest legal one</source>
        <translation>Kernels cuyo plan no es válido aquí y se cambió por el válido más cercano</translation>
    </message>
</context>
<context>
    <name>temper::gui::Table</name>
    <message>
        <source>Copy Row</source>
        <translation>Copiar fila</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>Guardar como CSV…</translation>
    </message>
</context>
<context>
    <name>temper::gui::TilePicture</name>
    <message>
        <source>The operands and their tiles</source>
        <translation>Los operandos y sus teselas</translation>
    </message>
    <message>
        <source>Warp %1</source>
        <translation>Warp %1</translation>
    </message>
    <message>
        <source>Core %1</source>
        <translation>Núcleo %1</translation>
    </message>
    <message>
        <source>Thread %1</source>
        <translation>Hilo %1</translation>
    </message>
</context>
<context>
    <name>temper::gui::TilesPage</name>
    <message>
        <source>Working set</source>
        <translation>Conjunto de trabajo</translation>
    </message>
    <message>
        <source>Loop nest</source>
        <translation>Bucles anidados</translation>
    </message>
    <message>
        <source>Loop nest of the other schedule</source>
        <translation>Bucles anidados de la otra planificación</translation>
    </message>
    <message>
        <source>Working sets</source>
        <translation>Conjuntos de trabajo</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Memoria</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Tamaño</translation>
    </message>
    <message>
        <source>Capacity</source>
        <translation>Capacidad</translation>
    </message>
    <message>
        <source>Used</source>
        <translation>Uso</translation>
    </message>
    <message>
        <source>Compared</source>
        <translation>Comparada</translation>
    </message>
</context>
<context>
    <name>temper::gui::Timeline</name>
    <message>
        <source>Timeline</source>
        <translation>Línea de tiempo</translation>
    </message>
    <message>
        <source>Save as a Trace for Perfetto…</source>
        <translation>Guardar como traza para Perfetto…</translation>
    </message>
    <message>
        <source>Save as a Trace</source>
        <translation>Guardar como traza</translation>
    </message>
    <message>
        <source>%1 of %2 in use</source>
        <translation>%1 de %2 en uso</translation>
    </message>
    <message>
        <source>%1, from %2</source>
        <translation>%1, desde %2</translation>
    </message>
    <message>
        <source>%1 of live activations</source>
        <translation>%1 de activaciones en uso</translation>
    </message>
</context>
<context>
    <name>temper::gui::TrialModel</name>
    <message>
        <source>failed</source>
        <translation>fallida</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>Prueba</translation>
    </message>
    <message>
        <source>Among those of this kernel</source>
        <translation>Entre las de este kernel</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Tiempo</translation>
    </message>
    <message>
        <source>Of one call</source>
        <translation>De una llamada</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Cambio</translation>
    </message>
    <message>
        <source>From the baseline, or else from the default</source>
        <translation>Respecto a la referencia o, si no hay, al plan por defecto</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>Movimiento</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>Detalle</translation>
    </message>
    <message>
        <source>How the strategy proposed it</source>
        <translation>Cómo llegó a ella la estrategia</translation>
    </message>
</context>
<context>
    <name>temper::gui::TrialsView</name>
    <message>
        <source>Fastest %1</source>
        <translation>%1 más rápidas</translation>
    </message>
    <message>
        <source>Use as the Baseline</source>
        <translation>Usar como referencia</translation>
    </message>
    <message>
        <source>Importance</source>
        <translation>Importancia</translation>
    </message>
    <message>
        <source>Blue is fast, and orange slow. Drag along an axis to filter; Esc clears.</source>
        <translation>Azul es rápido; naranja, lento. Arrastre por un eje para filtrar; Esc borra.</translation>
    </message>
    <message>
        <source>Press Tune, or choose a run, to see the trials of each kernel.</source>
        <translation>Pulse Ajustar o elija una ejecución para ver las pruebas de cada kernel.</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 de %2</translation>
    </message>
    <message>
        <source>How many trials are drawn</source>
        <translation>Cuántas pruebas se dibujan</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Pruebas</translation>
    </message>
    <message>
        <source>No trial is within the brushes, or there is none yet.</source>
        <translation>Ninguna prueba pasa los filtros, o aún no hay ninguna.</translation>
    </message>
</context>
<context>
    <name>temper::gui::TuningOptionsBar</name>
    <message>
        <source>Options of the strategy</source>
        <translation>Opciones de la estrategia</translation>
    </message>
    <message>
        <source>Size of the budget</source>
        <translation>Valor del límite</translation>
    </message>
    <message>
        <source>Model&apos;s own</source>
        <translation>Original</translation>
    </message>
    <message>
        <source>Load the model in the precision that it is written in</source>
        <translation>Cargar el modelo en la precisión en que está escrito</translation>
    </message>
    <message>
        <source>Load the model with its matmuls in %1</source>
        <translation>Cargar el modelo con sus multiplicaciones de matrices en %1</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>Auto</translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation>Segundos</translation>
    </message>
    <message>
        <source>For the whole run, with the confirmation at its end</source>
        <translation>Para toda la ejecución, incluida la confirmación final</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Pruebas</translation>
    </message>
    <message>
        <source>For the whole model, failed ones included</source>
        <translation>Para todo el modelo, incluidas las fallidas</translation>
    </message>
    <message>
        <source>Patience</source>
        <translation>Paciencia</translation>
    </message>
    <message>
        <source>Early stopping: until every kernel has had this many trials in a row without a gain of 1%</source>
        <translation>Parada temprana: hasta que cada kernel acumule tantas pruebas seguidas sin mejorar un 1%</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>Núcleos</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>Hilos</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Todos</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>Precisión</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>Destino</translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation>Estrategia</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>Límite</translation>
    </message>
    <message>
        <source>Let Tune choose a precision for each layer, within a budget of accuracy</source>
        <translation>Dejar que Ajustar elija una precisión por capa, dentro de un presupuesto de exactitud</translation>
    </message>
    <message>
        <source>%1, or %2 for each kernel, or less where little is left to gain. %3 for a mixed precision.</source>
        <translation>%1, o %2 por kernel, o menos si queda poco que ganar. %3 para una precisión mixta.</translation>
    </message>
</context>
<context>
    <name>temper::gui::TuningView</name>
    <message>
        <source>Horizontal axis</source>
        <translation>Eje horizontal</translation>
    </message>
    <message>
        <source>By trial</source>
        <translation>Por prueba</translation>
    </message>
    <message>
        <source>By time</source>
        <translation>Por tiempo</translation>
    </message>
    <message>
        <source>Press Tune to search for the fastest schedule of each kernel.</source>
        <translation>Pulse Ajustar para buscar la planificación más rápida de cada kernel.</translation>
    </message>
    <message>
        <source>%1 failed</source>
        <translation>%1 con fallo</translation>
    </message>
    <message>
        <source>none failed</source>
        <translation>sin fallos</translation>
    </message>
    <message>
        <source>converged</source>
        <translation>convergió</translation>
    </message>
    <message>
        <source>of %1</source>
        <translation>de %1</translation>
    </message>
    <message>
        <source>with the worker</source>
        <translation>con el trabajador</translation>
    </message>
    <message>
        <source>replayed</source>
        <translation>reproducida</translation>
    </message>
    <message>
        <source>baseline %1</source>
        <translation>referencia %1</translation>
    </message>
    <message>
        <source>default %1</source>
        <translation>por defecto %1</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>Latencia</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>Aceleración</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Pruebas</translation>
    </message>
    <message>
        <source>Time spent</source>
        <translation>Tiempo usado</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>Pico de memoria</translation>
    </message>
    <message>
        <source>the defaults are kept</source>
        <translation>se mantiene lo predeterminado</translation>
    </message>
    <message>
        <source>Press Tune to search for the best plan of the whole model.</source>
        <translation>Pulse Ajustar para buscar el mejor plan de todo el modelo.</translation>
    </message>
    <message>
        <source>Choose a run, or start one in the NPU tab.</source>
        <translation>Elija una ejecución, o inicie una en la pestaña NPU.</translation>
    </message>
    <message>
        <source>simulated, of the best design</source>
        <translation>simulada, del mejor diseño</translation>
    </message>
    <message>
        <source>by your function</source>
        <translation>según su función</translation>
    </message>
</context>
<context>
    <name>temper::gui::ViewMenu</name>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ver</translation>
    </message>
    <message>
        <source>&amp;Start Page</source>
        <translation>&amp;Página de inicio</translation>
    </message>
    <message>
        <source>Ctrl+0</source>
        <translation>Ctrl+0</translation>
    </message>
    <message>
        <source>&amp;Reset the Layout</source>
        <translation>&amp;Restablecer la disposición</translation>
    </message>
    <message>
        <source>&amp;Colours</source>
        <translation>&amp;Colores</translation>
    </message>
    <message>
        <source>As the System</source>
        <translation>Como el sistema</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>Claro</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>Oscuro</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>&amp;Idioma</translation>
    </message>
    <message>
        <source>%1 (model-translated)</source>
        <translation>%1 (traducido por IA)</translation>
    </message>
</context>
</TS>
