{-# LANGUAGE ExtendedDefaultRules, FlexibleInstances #-}
import Data.Ratio (Ratio, denominator, numerator)
import Entry (antgolf)
import Foreign (peekArray, withArrayLen)
import GHC.Foreign (peekCStringLen, withCStringLen)
import Numeric (showHex)
import System.IO (utf8)
import System.IO.Unsafe (unsafePerformIO)

class Taken a where
  taken :: [String] -> (a, [String])
  takenList :: [String] -> ([a], [String])
  takenList = items . tail where
    items ("]" : rest) = ([], rest)
    items tokens = let { (item, rest) = taken tokens; (more, end) = items rest } in (item : more, end)
number :: Read a => [String] -> (a, [String])
number (token : rest) = (read (tail token), rest)
instance Taken Integer where taken = number
instance Taken Int where taken = number
instance Taken Double where taken = number
instance Taken Bool where taken (token : rest) = (token /= "i0", rest)
instance Taken a => Taken [a] where taken = takenList
instance (Taken a, Taken b) => Taken (a, b) where
  taken tokens = let { (a, rest) = taken (tail tokens); (b, "]" : end) = taken rest } in ((a, b), end)
instance Taken Char where
  taken tokens = let (letter : _, rest) = takenList tokens in (letter, rest)
  takenList ("[" : rest) = let (items, _ : end) = break (== "]") rest in (map (fst . taken . pure) items, end)
  takenList (token : rest) = (unsafePerformIO (withArrayLen (bytes (tail token)) decode), rest) where
    decode count start = peekCStringLen utf8 (start, count)
    bytes (high : low : more) = fromInteger (read ['0', 'x', high, low]) : bytes more
    bytes _ = []

class Shown a where
  shown :: Int -> a -> IO String
  shownList :: Int -> [a] -> IO String
  shownList most = list . map (shown most) . take most
  -- A function first takes its arguments from the tokens.
  applied :: Int -> [String] -> a -> IO String
  applied most _ = shown most
list :: [IO String] -> IO String
list items = fmap (\texts -> unwords ("[" : texts) ++ " ]") (sequence items)
instance (Taken a, Shown b) => Shown (a -> b) where
  shown _ _ = fail "it takes more arguments"
  applied most [] function = shown most function
  applied most tokens function = let (argument, rest) = taken tokens in applied most rest (function argument)
instance Shown Integer where shown _ = pure . ('n' :) . show
instance Shown Int where shown _ = pure . ('n' :) . show
instance Shown Double where shown _ = pure . ('n' :) . show
instance Shown Float where shown _ = pure . ('n' :) . show
instance Show a => Shown (Ratio a) where shown _ ratio = pure ('n' : show (numerator ratio) ++ '/' : show (denominator ratio))
instance Shown Bool where shown _ = pure . ('b' :) . show . fromEnum
instance Shown () where shown _ _ = pure "z"
instance Shown a => Shown (Maybe a) where shown most = maybe (pure "z") (shown most)
instance Shown a => Shown (IO a) where shown most = (>>= shown most)
instance Shown a => Shown [a] where shown = shownList
instance (Shown a, Shown b) => Shown (a, b) where shown most (a, b) = list [shown most a, shown most b]
instance (Shown a, Shown b, Shown c) => Shown (a, b, c) where shown most (a, b, c) = list [shown most a, shown most b, shown most c]
instance Shown Char where
  shown most = shownList most . pure
  shownList _ text = withCStringLen utf8 text (\(start, count) -> fmap (('s' :) . concatMap hex) (peekArray count start)) where
    hex byte = tail (showHex (256 + mod (toInteger byte) 256) "")

main :: IO ()
main = do
  most : tokens <- fmap (filter (`notElem` ["(", ")"]) . words) getLine
  result <- applied (read most) tokens antgolf
  putStrLn ("\x1e\x1ez " ++ result)
