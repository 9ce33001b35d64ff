# What an installation has besides the programs and suites
