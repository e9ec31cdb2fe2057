[string[]] $antgolfWords = [Environment]::GetCommandLineArgs()
[string[]] $antgolfWords = @($antgolfWords | Select-Object -Skip ([array]::IndexOf($antgolfWords, '-File') + 2))
& ([scriptblock]::Create([Text.Encoding]::UTF8.GetString([Convert]::FromHexString('«hex»')))) @antgolfWords
