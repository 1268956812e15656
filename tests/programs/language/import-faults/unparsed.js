let twice, twice;
