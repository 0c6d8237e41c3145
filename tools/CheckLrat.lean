/-
Checks each `NAME.lrat` against `NAME.cnf` with the LRAT checker of Lean's standard library, which
is proved sound there. Only the DIMACS reader below is not verified.
-/
import Std.Sat.CNF
import Std.Tactic.BVDecide.LRAT

open Std.Sat Std.Tactic.BVDecide

/-- promet writes a clause per line. Lean numbers its variables from 0. -/
def parseClause (line : String) : IO (CNF.Clause Nat) := do
  let numbers ← (line.splitOn " ").mapM fun word =>
    word.toInt?.elim (throw (IO.userError s!"not a clause: {line}")) pure
  unless numbers.getLast? == some 0 && !numbers.dropLast.contains 0 do
    throw (IO.userError s!"not a clause: {line}")
  return numbers.dropLast.map fun number => (number.natAbs - 1, number > 0)

def refutes (proof : System.FilePath) : IO Bool := do
  let lines ← IO.FS.lines (proof.withExtension "cnf")
  let clauses ← (lines.filter (!·.startsWith "p")).mapM parseClause
  return LRAT.check (← LRAT.loadLRATProof proof) (clauses.foldl (fun formula clause => formula.add clause) .empty)

def main (proofs : List String) : IO UInt32 := do
  let failed ← proofs.filterM fun (proof : String) => not <$> refutes proof
  failed.forM fun proof => IO.println s!"NOT VERIFIED: {proof}"
  IO.println s!"{proofs.length - failed.length} verified, {failed.length} not"
  return if failed.isEmpty then 0 else 1
