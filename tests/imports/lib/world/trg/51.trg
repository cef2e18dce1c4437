#5100
Splash~
2 g 100
~
%send% %actor% Something splashes.
~
#5101
Spare~
2 g 100
~
wait 1
~
$~
