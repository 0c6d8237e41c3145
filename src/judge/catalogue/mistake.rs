//! The known mistakes.
//!
//! The list is model-written, not drawn from real submissions. Its names are stored in manifests
//! and grades, so they never change.

use crate::course::{Language, say};
use crate::judge::cases::{MOST_FLIPS, MOST_REPEATS, Plan, Profile};

macro_rules! catalogue {
    ($($area:literal { $($variant:ident $name:literal $english:literal $spanish:literal)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Mistake { $($($variant,)*)* }

        impl Mistake {
            pub const ALL: &[Mistake] = &[$($(Mistake::$variant,)*)*];

            pub fn name(self) -> &'static str {
                match self { $($(Mistake::$variant => $name,)*)* }
            }

            pub fn area(self) -> &'static str {
                match self { $($(Mistake::$variant => $area,)*)* }
            }

            /// Completes the sentence "The program ...".
            pub fn about(self, language: Language) -> &'static str {
                match self { $($(Mistake::$variant => language.pick($english, $spanish),)*)* }
            }
        }
    };
}

catalogue! {
    "rooms" {
        FreeObeys "type-1-obeys"
            "lets a closed model block a room of type 1"
            "deja que un modelo cerrado bloquee una sala de tipo 1"
        NotInverted "type-3-not-inverted"
            "treats a room of type 3 as one of type 2"
            "trata una sala de tipo 3 como si fuera de tipo 2"
        InvertedShut "type-3-always-closed"
            "never passes a room of type 3"
            "nunca atraviesa una sala de tipo 3"
        InvertedDeaf "type-3-ignores-flips"
            "does not apply a flip to rooms of type 3"
            "no aplica los cambios a las salas de tipo 3"
        EntranceUnchecked "entrance-unchecked"
            "never asks whether the entrance is passable"
            "nunca comprueba si se puede atravesar la entrada"
        LastRoomUnchecked "last-room-unchecked"
            "takes an exit without asking whether its room is passable"
            "toma una salida sin comprobar si se puede atravesar su sala"
        ExitNeedsBoth "exit-needs-both-doors"
            "sees an exit only if both doors of a room are exits"
            "solo ve una salida si las dos puertas de la sala lo son"
        FirstDoorIgnored "first-door-ignored"
            "never takes the first door of a room"
            "nunca toma la primera puerta de una sala"
        SecondDoorIgnored "second-door-ignored"
            "never takes the second door of a room"
            "nunca toma la segunda puerta de una sala"
    }
    "distance" {
        FirstExit "first-exit"
            "reports the first route that a depth-first search finds, not the shortest"
            "da el primer camino que encuentra en profundidad, no el más corto"
        LongestRoute "longest-route"
            "reports the longest route, not the shortest"
            "da el camino más largo, no el más corto"
        CorridorsCounted "corridors-counted"
            "counts the corridors between rooms, which is one too few"
            "cuenta los pasillos entre salas, que son uno menos"
        ExitCounted "exit-counted"
            "counts the exit as a room"
            "cuenta la salida como una sala"
        ExploredCounted "explored-counted"
            "counts every room it explored, not those on the route"
            "cuenta todas las salas que explora, no las del camino"
        DepthFirstVisited "depth-first-visited"
            "marks rooms as visited depth first, and so misses a shorter way in"
            "marca las salas visitadas en profundidad, y pierde así un atajo"
    }
    "hack" {
        NoZeroFlips "no-zero-flips"
            "does not try flipping nothing"
            "no prueba a no cambiar nada"
        OneFlip "stops-at-one-flip"
            "does not try more than one flip"
            "no prueba más de un cambio"
        OneTooMany "allows-three-flips"
            "allows one flip more than the limit"
            "permite un cambio más que el límite"
        LimitIgnored "limit-ignored"
            "takes every limit to be 2"
            "toma siempre 2 como límite"
        ClosedOnly "flips-only-closed"
            "flips only models that are closed"
            "solo cambia modelos que están cerrados"
        OneRoom "flips-one-room"
            "flips one room of a model, not all of them"
            "cambia una sala de un modelo, no todas"
        MissesFirst "misses-model-1"
            "never flips model 1"
            "nunca cambia el modelo 1"
        MissesLast "misses-model-n"
            "never flips the last model"
            "nunca cambia el último modelo"
        MissesAdjacent "misses-adjacent-pairs"
            "never flips two models with consecutive numbers"
            "nunca cambia dos modelos consecutivos"
        Greedy "greedy"
            "keeps the flip that reaches the most rooms, and never takes it back"
            "se queda con el cambio que alcanza más salas, y nunca lo deshace"
        IgnoresClosing "ignores-closing"
            "overlooks that a flip closes other rooms on the route"
            "olvida que un cambio cierra otras salas del camino"
        CountsTwice "counts-model-twice"
            "counts a flip for each room it opens, not for each model"
            "cuenta un cambio por cada sala que abre, no por cada modelo"
        NoHack "no-hack"
            "says that every hack is impossible"
            "responde que todo hackeo es imposible"
    }
    "ties" {
        PairFirst "pair-before-single"
            "compares lists before their sizes, so `1 2` beats `3`"
            "compara las listas antes que sus tamaños, así que `1 2` gana a `3`"
        LargestSingle "largest-single"
            "prefers the largest model among single flips"
            "prefiere el modelo mayor cuando basta un cambio"
        LargestSecond "largest-second"
            "prefers the largest second model, so `1 3` beats `1 2`"
            "prefiere el segundo modelo mayor, así que `1 3` gana a `1 2`"
        SecondFirst "second-model-first"
            "compares the second models first, so `2 3` beats `1 4`"
            "compara primero los últimos modelos, así que `2 3` gana a `1 4`"
        SmallestSum "smallest-sum"
            "prefers the smallest sum, so `2 3` beats `1 5`"
            "prefiere la suma menor, así que `2 3` gana a `1 5`"
        ShortestRoute "shortest-route"
            "breaks a tie by the length of the route"
            "desempata por la longitud del camino"
        RouteOrder "route-order"
            "breaks a tie by which route it meets first"
            "desempata por el camino que encuentra primero"
        StringOrder "string-order"
            "compares models as text, so `10` beats `2`"
            "compara los modelos como texto, así que `10` gana a `2`"
        Unsorted "unsorted-models"
            "lists the models in the order of their rooms, not ascending"
            "da los modelos en el orden de sus salas, no en orden creciente"
    }
    "state" {
        NotUndone "flips-not-undone"
            "does not undo a flip that it has tried in vain"
            "no deshace un cambio que ha probado en vano"
        HackPersists "hack-persists"
            "keeps the best hack's flips in the stored configuration"
            "conserva los cambios del mejor hackeo en la configuración"
        ForgetsHack "forgets-hack"
            "forgets a hack's flips, which should stay until the next configuration"
            "olvida los cambios de un hackeo, que deben durar hasta otra configuración"
        StaleAfterMaze "stale-after-maze"
            "repeats an earlier answer after a new maze"
            "repite una respuesta anterior tras un laberinto nuevo"
        StaleAfterConfig "stale-after-config"
            "repeats an earlier answer after a new configuration"
            "repite una respuesta anterior tras una configuración nueva"
        MazeResetsConfig "maze-resets-config"
            "closes every model when a new maze arrives"
            "cierra todos los modelos cuando llega un laberinto nuevo"
    }
    "scale" {
        Recursion "recursion"
            "recurses once per room, and overflows its stack in a deep corridor"
            "hace una llamada recursiva por sala, y desborda la pila en un pasillo largo"
        AllPairs "all-pairs"
            "searches the maze once for every pair of models"
            "recorre el laberinto una vez por cada pareja de modelos"
        NoVisitedSet "no-visited-set"
            "does not remember visited rooms, so it never leaves a cycle"
            "no recuerda las salas visitadas, así que nunca sale de un ciclo"
    }
}

impl Mistake {
    pub fn named(name: &str) -> Option<Mistake> {
        let mut all = Mistake::ALL.iter().copied();
        all.find(|mistake| mistake.name() == name)
    }

    /// Whether it gives no wrong answers, only crashes or takes too long.
    pub fn is_of_scale(self) -> bool {
        self.area() == "scale"
    }

    /// Whether it can change anything under the rules of `plan`. In a tree no room is met twice.
    pub fn applies_to(self, plan: &Plan) -> bool {
        use Mistake::*;
        let course = plan.course();
        let is_general = plan.profile == Profile::General;
        match self {
            DepthFirstVisited | NoVisitedSet => is_general,
            LimitIgnored => is_general || course.limit != 2,
            OneTooMany => course.limit < MOST_FLIPS,
            CountsTwice => course.limit < MOST_REPEATS,
            HackPersists => !course.hack_persists,
            ForgetsHack => course.hack_persists,
            OneFlip | MissesAdjacent | Greedy | PairFirst | LargestSecond | SecondFirst
            | SmallestSum | Unsorted | AllPairs => course.limit > 1,
            _ => true,
        }
    }

    /// What a student is told.
    pub fn hint(self, language: Language) -> String {
        let name = self.name();
        let about = self.about(language);
        say!(
            language,
            "Likely mistake: {name}. It behaves like a program that {about}.",
            "Error probable: {name}. Se comporta como un programa que {about}.",
        )
    }
}
